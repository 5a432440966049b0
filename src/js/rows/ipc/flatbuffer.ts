/** The continuation marker and the length come before the flatbuffer. */
const PREFIX_BYTES = 8
const MESSAGE_HEADER = 2

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true })

/** A flatbuffer table. It checks nothing, because the messages come from our own writer. */
export class Table {
  readonly #view: DataView
  readonly #start: number

  /** `pointer` is the position of an offset to the table. */
  constructor(view: DataView, pointer: number) {
    this.#view = view
    this.#start = pointer + view.getUint32(pointer, true)
  }

  byte(slot: number): number {
    const position = this.#locate(slot)
    return position && this.#view.getUint8(position)
  }

  short(slot: number, fallback: number): number {
    const position = this.#locate(slot)
    return position ? this.#view.getInt16(position, true) : fallback
  }

  /** Also reads a long, since none in a message reaches 2^32. */
  int(slot: number): number {
    const position = this.#locate(slot)
    return position && this.#view.getUint32(position, true)
  }

  text(slot: number): string {
    const [start, length] = this.#vector(slot)
    return utf8.decode(new Uint8Array(this.#view.buffer, this.#view.byteOffset + start, length))
  }

  table(slot: number): Table | undefined {
    const position = this.#locate(slot)
    return position ? new Table(this.#view, position) : undefined
  }

  tables(slot: number): Table[] {
    const [start, length] = this.#vector(slot)
    return Array.from({ length }, (_, index) => new Table(this.#view, start + 4 * index))
  }

  /** Gives the longs of a vector of structs, one per call. */
  longs(slot: number): () => number {
    let position = this.#vector(slot)[0] - 8
    return () => {
      position += 8
      return this.#view.getUint32(position, true)
    }
  }

  #vector(slot: number): [start: number, length: number] {
    const pointer = this.#locate(slot)
    if (!pointer) return [0, 0]
    const position = pointer + this.#view.getUint32(pointer, true)
    return [position + 4, this.#view.getUint32(position, true)]
  }

  /** The position of a slot's value, or 0 if the slot is empty. */
  #locate(slot: number): number {
    const view = this.#view
    const vtable = this.#start - view.getInt32(this.#start, true)
    const entry = 4 + 2 * slot
    const offset = entry < view.getUint16(vtable, true) ? view.getUint16(vtable + entry, true) : 0
    return offset && this.#start + offset
  }
}

export function splitMessage(message: Uint8Array): { header: Table; body: Uint8Array } {
  const view = new DataView(message.buffer, message.byteOffset, message.length)
  return {
    header: new Table(view, PREFIX_BYTES).table(MESSAGE_HEADER) as Table,
    body: message.subarray(PREFIX_BYTES + view.getUint32(4, true)),
  }
}
