// Reads and writes the sections of a module: https://webassembly.github.io/spec/core/binary/

const HEADER_BYTES = 8

/** @param {Buffer} bytes */
export function splitSections(bytes) {
  const reader = new Reader(bytes)
  const sections = []
  while (reader.rest.length > 0) sections.push({ id: reader.number(), content: reader.bytes() })
  return sections
}

/**
 * A new module, with what `rewrite` makes of each section, if anything. It may change the content in place.
 * @param {Buffer} wasm
 * @param {(id: number, content: Buffer) => Buffer | undefined} rewrite
 */
export function rewriteSections(wasm, rewrite) {
  const sections = splitSections(Buffer.from(wasm.subarray(HEADER_BYTES))).flatMap(
    ({ id, content }) => {
      const rewritten = rewrite(id, content)
      return rewritten ? [Buffer.from([id]), withLength(rewritten)] : []
    },
  )
  return Buffer.concat([wasm.subarray(0, HEADER_BYTES), ...sections])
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
