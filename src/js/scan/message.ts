import { allocateBytes } from '../bytes.js'
import type { Runtime } from '../engine/runtime.js'
import type { Bytes } from '../types.js'

/** Ends an IPC stream: a continuation marker and a length of zero. */
export const END_OF_STREAM: readonly number[] = [255, 255, 255, 255, 0, 0, 0, 0]

/**
 * An IPC message that lies in wasm memory in segments, valid until its scan's next call.
 * Its table is u32s: the count, the message's length, then (address, length, offset) for each.
 */
export class Message {
  readonly length: number
  readonly #memory: Uint8Array
  readonly #words: Uint32Array
  readonly #table: number

  constructor(runtime: Runtime, address: number) {
    this.#memory = runtime.bytes()
    this.#words = runtime.words()
    this.#table = address >>> 2
    this.length = this.#words[this.#table + 1] as number
  }

  /** `target` must hold zeros there, which become the padding. */
  copyTo(target: Uint8Array, offset: number): void {
    const words = this.#words
    const first = this.#table + 2
    const end = first + 3 * (words[this.#table] as number)
    for (let entry = first; entry < end; entry += 3) {
      const address = words[entry] as number
      const segment = this.#memory.subarray(address, address + (words[entry + 1] as number))
      target.set(segment, offset + (words[entry + 2] as number))
    }
  }

  copy(): Bytes {
    const bytes = allocateBytes(this.length)
    this.copyTo(bytes, 0)
    return bytes
  }
}
