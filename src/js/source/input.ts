export interface Range {
  start: number
  end: number
}

/** What a read has cost its source so far. */
export interface Traffic {
  bytes: number
  requests: number
}

/** Whom a range is read for. */
export interface Caller {
  signal: AbortSignal | undefined
  traffic: Traffic
  /** Whether the range is metadata, which is worth keeping for longer. */
  isIndex?: boolean
}

/** Byte ranges of one file. Ranges lie within it, and every failure is a `ParquetError`. */
export interface Input {
  /** A URL's is known only after `readTail`, and even then CORS can hide it. */
  readonly byteLength: number | undefined
  /** Whether reads take time, so that it pays to merge them, run them ahead and keep them. */
  readonly isSlow?: boolean
  /** Whether the server ignored ranges, and sent the whole file. */
  readonly isDownloaded?: boolean
  /** Exactly these bytes, at once if the source can. They may be a view: do not write to them. */
  read(start: number, end: number, caller: Caller): Uint8Array | Promise<Uint8Array>
  /** The last `length` bytes, or all of a shorter file, where the size is not known beforehand. */
  readTail?(length: number, caller: Caller): Promise<Uint8Array>
  /** Saves the copy, for a source that can write straight into wasm memory. */
  readInto?(target: Uint8Array, start: number): void
  /** Gives up what the reads so far hold. Call it before any await and any return to the user. */
  release?(): void
}

/** A URL counts its own traffic, since one range can take several requests or none. */
export function readCounted(
  input: Input,
  { start, end }: Range,
  caller: Caller,
): Uint8Array | Promise<Uint8Array> {
  if (!input.readTail) {
    caller.traffic.requests++
    caller.traffic.bytes += end - start
  }
  return input.read(start, end, caller)
}
