// Reads and writes the sections of a module: https://webassembly.github.io/spec/core/binary/

/** @param {Buffer} bytes */
export function splitSections(bytes) {
  const reader = new Reader(bytes)
  const sections = []
  while (reader.rest.length > 0) sections.push({ id: reader.number(), content: reader.bytes() })
  return sections
}

/** @param {Buffer} bytes */
export function withLength(bytes) {
  return Buffer.concat([encodeNumber(bytes.length), bytes])
}

/**
 * As unsigned LEB128.
 * @param {number} value
 * @returns {Buffer}
 */
export function encodeNumber(value) {
  if (value < 128) return Buffer.from([value])
  return Buffer.concat([Buffer.from([(value & 127) | 128]), encodeNumber(value >>> 7)])
}

export class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.rest = bytes
  }

  /** @returns {number} */
  number() {
    const byte = this.#take(1).readUInt8()
    return byte < 128 ? byte : byte - 128 + 128 * this.number()
  }

  bytes() {
    return this.#take(this.number())
  }

  /** @param {number} length */
  #take(length) {
    const taken = this.rest.subarray(0, length)
    this.rest = this.rest.subarray(length)
    return taken
  }
}
