import { ParquetError } from '../base/error.js'
import type { RecordBatch, Vector } from './ipc/vectors.js'

const OBJECT_BYTES = 32
const SLOT_BYTES = 16

/**
 * Estimates the heap that values take. A few bytes of a file can stand for billions of them, and
 * an engine that runs out of heap ends the process instead of throwing.
 */
export class Budget {
  spent = 0
  readonly #limit: number

  constructor(limit: number) {
    this.#limit = limit
  }

  spend(bytes: number): void {
    this.spent += bytes
    if (this.spent <= this.#limit) return
    throw new ParquetError(
      'LIMIT',
      `The rows are larger than the limit of ${this.#limit} bytes. Use iterateRows(), select fewer columns or rows, or raise limits.outputBytes.`,
    )
  }
}

/** Leaves out the strings and bytes, which are counted as they are decoded. */
export function estimateBytes({ length, vectors }: RecordBatch): number {
  return OBJECT_BYTES * length + estimateVectors(vectors)
}

function estimateVectors(vectors: Vector[]): number {
  let bytes = 0
  for (const { length, children } of vectors) {
    bytes += children.length > 0 ? OBJECT_BYTES * length : SLOT_BYTES * length
    bytes += estimateVectors(children)
  }
  return bytes
}
