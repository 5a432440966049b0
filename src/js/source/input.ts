/** Byte ranges of one file. Ranges lie within it, and every failure is a `ParquetError`. */
export interface Input {
  readonly byteLength: number
  /** Exactly these bytes, at once if the source can. They may be a view: do not write to them. */
  read(start: number, end: number): Uint8Array | Promise<Uint8Array>
  /** Saves the copy, for a source that can write straight into wasm memory. */
  readInto?(target: Uint8Array, start: number): void
  /** Gives up what the reads so far hold. Call it before any await and any return to the user. */
  release?(): void
}
