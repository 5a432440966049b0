// Distinct byte strings, numbered in the order in which they came, and laid out as an Arrow array.
// A `Map` would need a string for each entry, and holds only 2^24.

import { allocateBytes } from '../../base/bytes.js'
import { ParquetError } from '../../base/error.js'

/** Arrow's offsets have 32 signed bits. */
const MOST_BYTES = 2 ** 31 - 1

export class EntrySet {
  size = 0
  readonly #mostBytes: number
  /** Unknown to the file's writer, who therefore cannot choose entries that collide. */
  readonly #keys = [randomOdd(), randomOdd()] as const
  #data = new DataView(new ArrayBuffer(0))
  #offsets = new Int32Array(8)
  /** Pairs of a hash and an index plus one, probed linearly. At most half are taken. */
  #table = new Int32Array(32)

  constructor(mostBytes: number) {
    this.#mostBytes = Math.min(mostBytes, MOST_BYTES)
  }

  data(): Uint8Array {
    return new Uint8Array(this.#data.buffer, 0, this.#offsets[this.size])
  }

  offsets(): Uint8Array {
    return new Uint8Array(this.#offsets.buffer, 0, 4 * (this.size + 1))
  }

  /** The index of the entry with these bytes, which is added if there is none. */
  add(source: DataView, start: number, end: number): number {
    const hash = this.#hash(source, start, end)
    const table = this.#table
    const mask = table.length - 2
    let slot = hash & mask
    for (; table[slot + 1] !== 0; slot = (slot + 2) & mask) {
      const index = (table[slot + 1] as number) - 1
      if (table[slot] === hash && this.#equals(index, source, start, end)) return index
    }
    this.#append(source, start, end)
    table[slot] = hash
    table[slot + 1] = this.size
    if (this.size + 1 === this.#offsets.length) this.#grow()
    return this.size - 1
  }

  /** Each half of a word is multiplied apart: a change of its top bit would alter any product alike. */
  #hash(source: DataView, start: number, end: number): number {
    const low = this.#keys[0]
    const high = this.#keys[1]
    let hash = Math.imul(end - start, high)
    for (let at = start; at < end; ) {
      const isWord = at + 4 <= end
      const word = isWord ? source.getInt32(at, true) : source.getUint8(at)
      at += isWord ? 4 : 1
      hash = (Math.imul(hash ^ (word & 0xffff), low) + Math.imul(word >>> 16, high)) | 0
      hash ^= hash >>> 15
    }
    hash = Math.imul(hash, high)
    return hash ^ (hash >>> 15)
  }

  #equals(index: number, source: DataView, start: number, end: number): boolean {
    const data = this.#data
    const shift = (this.#offsets[index] as number) - start
    if (this.#offsets[index + 1] !== end + shift) return false
    let at = start
    while (at + 4 <= end && source.getInt32(at, true) === data.getInt32(at + shift, true)) at += 4
    while (at < end && source.getUint8(at) === data.getUint8(at + shift)) at++
    return at === end
  }

  #append(source: DataView, start: number, end: number): void {
    const shift = (this.#offsets[this.size] as number) - start
    if (end + shift > this.#data.byteLength) this.#reserve(end + shift)
    const data = this.#data
    let at = start
    for (; at + 4 <= end; at += 4) data.setInt32(at + shift, source.getInt32(at, true), true)
    for (; at < end; at++) data.setUint8(at + shift, source.getUint8(at))
    this.#offsets[++this.size] = end + shift
  }

  #reserve(length: number): void {
    if (length > this.#mostBytes) {
      throw new ParquetError(
        'LIMIT',
        `A dictionary has at least ${length} bytes, and the limit is ${this.#mostBytes}. Use batches() or stream(), or raise limits.outputBytes.`,
      )
    }
    const bytes = allocateBytes(Math.min(2 * length, this.#mostBytes))
    bytes.set(this.data())
    this.#data = new DataView(bytes.buffer)
  }

  #grow(): void {
    const offsets = new Int32Array(allocateBytes(2 * this.#offsets.byteLength).buffer)
    offsets.set(this.#offsets)
    const old = this.#table
    const table = new Int32Array(allocateBytes(2 * old.byteLength).buffer)
    const mask = table.length - 2
    for (let from = 0; from < old.length; from += 2) {
      if (old[from + 1] === 0) continue
      let slot = (old[from] as number) & mask
      while (table[slot + 1] !== 0) slot = (slot + 2) & mask
      table[slot] = old[from] as number
      table[slot + 1] = old[from + 1] as number
    }
    this.#offsets = offsets
    this.#table = table
  }
}

function randomOdd(): number {
  return (Math.random() * 2 ** 32) | 1
}
