const encoder = new TextEncoder()
/** Up to this length, a loop is faster than a call of the encoder or of `set`. */
const SHORT = 32

/** Bytes on their way out. The same memory is filled again after each `take`. */
export class OutputBuffer {
  bytes = new Uint8Array(2 ** 16)
  view = new DataView(this.bytes.buffer)
  length = 0

  reserve(room: number): void {
    if (this.length + room > this.bytes.length) this.#grow(room)
  }

  addByte(byte: number): void {
    this.reserve(1)
    this.bytes[this.length++] = byte
  }

  addBytes(source: Uint8Array, start: number, end: number): void {
    this.reserve(end - start)
    const { bytes, length } = this
    if (end - start > SHORT) bytes.set(source.subarray(start, end), length)
    else for (let at = start; at < end; at++) bytes[length + at - start] = source[at] as number
    this.length += end - start
  }

  addText(text: string): void {
    this.reserve(3 * text.length)
    const { bytes, length } = this
    let at = 0
    if (text.length <= SHORT)
      for (; at < text.length && text.charCodeAt(at) < 128; at++)
        bytes[length + at] = text.charCodeAt(at)
    this.length +=
      at === text.length ? at : encoder.encodeInto(text, bytes.subarray(length)).written
  }

  /** Valid until the next bytes are added. */
  take(): Uint8Array {
    const taken = this.bytes.subarray(0, this.length)
    this.length = 0
    return taken
  }

  #grow(room: number): void {
    const larger = new Uint8Array(2 * this.length + room)
    larger.set(this.bytes.subarray(0, this.length))
    this.bytes = larger
    this.view = new DataView(larger.buffer)
  }
}
