// Buffers that have crossed to another thread and come back. In browsers, the first touch of new
// memory costs more than decoding, so both the file's bytes and the batches travel in these.

import { allocateBytes } from '../base/bytes.js'
import type { Bytes } from '../base/types.js'

/** Somewhat more than a part's credit. */
export const MOST_SPARE_BYTES = 48 * 2 ** 20
/** Smaller buffers come from memory that the allocator has used before, and are not worth a trip. */
const LEAST_BYTES = 16 * 1024

export function isWorthKeeping(buffer: ArrayBuffer): boolean {
  // It is empty if the user has transferred it.
  return buffer.byteLength >= LEAST_BYTES
}

export class SpareBuffers {
  /** Oldest first. */
  readonly #buffers: ArrayBuffer[] = []
  #bytes = 0

  /** The start of the smallest spare buffer that fits, or of a new one. It may hold anything. */
  take(length: number): Bytes {
    if (length < LEAST_BYTES) return allocateBytes(length)
    let best: ArrayBuffer | undefined
    for (const buffer of this.#buffers) {
      if (buffer.byteLength >= length && (!best || buffer.byteLength < best.byteLength))
        best = buffer
    }
    // Lengths differ a little, and the pages that none reaches cost nothing.
    if (!best) return allocateBytes(Math.ceil(1.125 * length)).subarray(0, length)
    this.#remove(this.#buffers.indexOf(best))
    return new Uint8Array(best, 0, length)
  }

  add(buffer: ArrayBuffer): void {
    this.#buffers.push(buffer)
    this.#bytes += buffer.byteLength
    while (this.#bytes > MOST_SPARE_BYTES) this.#remove(0)
  }

  #remove(at: number): void {
    this.#bytes -= this.#buffers.splice(at, 1)[0]?.byteLength ?? 0
  }
}
