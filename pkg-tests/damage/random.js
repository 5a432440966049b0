import { createHash } from 'node:crypto'

/** Choices that follow from a seed alone. */
export class Random {
  #block
  #used = 0

  constructor(seed) {
    this.#block = Buffer.from(String(seed))
  }

  below(limit) {
    const offset = (4 * this.#used++) % 64
    if (offset === 0) this.#block = createHash('sha512').update(this.#block).digest()
    return this.#block.readUInt32LE(offset) % Math.max(limit, 1)
  }

  pick(choices) {
    return choices[this.below(choices.length)]
  }
}
