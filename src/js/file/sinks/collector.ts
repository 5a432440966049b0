import { allocateBytes } from '../../base/bytes.js'
import { ParquetError } from '../../base/error.js'
import type { Bytes } from '../../base/types.js'
import { END_OF_STREAM, type Message } from '../scan/message.js'
import type { OutputSchema, Sink } from '../scan/sink.js'

/** Room beyond the estimated size. Pages that are never touched cost nothing. */
const SLACK = 0.12
/** With dictionaries, a gap in front shares the allowance. */
const SLACK_BESIDE_GAP = 0.08
const GAP = 0.1
/** The most that a result's buffer may exceed it by. */
const ALLOWANCE = 0.25
const COPY_BYTES = 8 * 2 ** 20
/** Row counts are only claims, so an estimate is capped by multiples of sizes that are real. */
const TIMES_FILE = 256
const TIMES_SEEN = 16

/**
 * Builds the result of `read()`. First touches of new memory are its main cost, so batches go
 * straight to their final place in a slab sized by estimate, and are copied only if that was wrong.
 * The head (schema and dictionaries) is complete only at the end, and goes just before them.
 */
export class Collector implements Sink {
  readonly kind = 'whole'
  readonly #limit: number
  readonly #fileBytes: number
  /** The schema, then the dictionaries by index. */
  readonly #head: Bytes[] = []
  /** The batches in slabs that ran out of room. */
  readonly #earlier: Bytes[] = []
  #slab: Bytes = new Uint8Array()
  /** Where the batches lie in the slab. */
  #start = 0
  #end = 0
  #headBytes = 0
  #batchBytes = 0
  #hasDictionaries = false

  constructor(limit: number, fileBytes: number) {
    this.#limit = limit
    this.#fileBytes = fileBytes
  }

  schema(message: Message, output: OutputSchema): void {
    this.#hasDictionaries = output.dictionaryCount() > 0
    this.dictionary(message, -1)
  }

  dictionary(message: Message, index: number): void {
    this.#headBytes += message.length
    this.#checkLimit()
    this.#head[1 + index] = message.copy()
  }

  /** With no estimate, each batch gets a slab of its own. */
  batch(message: Message, _rows: number, fractionDone = 1): void {
    this.#batchBytes += message.length
    this.#checkLimit()
    if (this.#end + message.length + END_OF_STREAM.length > this.#slab.length) {
      this.#startSlab(message.length, fractionDone)
    }
    message.copyTo(this.#slab, this.#end)
    this.#end += message.length
  }

  /** Pauses now and then while it copies, so that the caller can give the event loop a turn. */
  *finish(): Generator<void, Bytes> {
    const length = this.#length()
    const slab = this.#slab
    const fits =
      this.#earlier.length === 0 && length <= slab.length && slab.length <= length * (1 + ALLOWANCE)
    let result: Bytes
    let parts = this.#head
    if (fits) {
      const start = Math.max(0, this.#start - this.#headBytes)
      if (this.#headBytes > this.#start) slab.copyWithin(this.#headBytes, this.#start, this.#end)
      result = slab.subarray(start, start + length)
    } else {
      result = allocateBytes(length)
      parts = [...parts, ...this.#earlier, slab.subarray(this.#start, this.#end)]
    }
    let offset = 0
    for (const part of parts) {
      for (let start = 0; start < part.length; start += COPY_BYTES) {
        result.set(part.subarray(start, start + COPY_BYTES), offset + start)
        yield
      }
      offset += part.length
    }
    result.set(END_OF_STREAM, length - END_OF_STREAM.length)
    return result
  }

  #length(): number {
    return this.#headBytes + this.#batchBytes + END_OF_STREAM.length
  }

  #checkLimit(): void {
    if (this.#length() <= this.#limit) return
    throw new ParquetError(
      'LIMIT',
      `The result has at least ${this.#length()} bytes, and the limit is ${this.#limit}. Use batches() or stream(), select fewer columns, or raise limits.outputBytes.`,
    )
  }

  /** Makes room for the batch in hand, which `#batchBytes` already counts, and all to come. */
  #startSlab(batchLength: number, fractionDone: number): void {
    const isFirst = this.#end === 0
    if (!isFirst) this.#earlier.push(this.#slab.subarray(this.#start, this.#end))
    let gap = 0
    let ahead = 0
    if (fractionDone < 1) {
      const seen = this.#batchBytes
      const cap = Math.min(
        this.#limit - this.#headBytes,
        Math.max(TIMES_FILE * this.#fileBytes, TIMES_SEEN * seen),
      )
      const estimate = Math.min(seen / fractionDone, cap)
      const needsGap = isFirst && this.#hasDictionaries
      const total = Math.min(estimate * (1 + (needsGap ? SLACK_BESIDE_GAP : SLACK)), cap)
      if (needsGap) gap = alignDown(estimate * GAP)
      ahead = alignDown(total - seen)
    }
    this.#start = isFirst ? gap + this.#headBytes : 0
    this.#end = this.#start
    const least = this.#start + batchLength + END_OF_STREAM.length
    try {
      this.#slab = allocateBytes(least + ahead)
    } catch {
      // The estimate may be far too high.
      this.#slab = allocateBytes(least)
    }
  }
}

function alignDown(length: number): number {
  return Math.floor(length / 8) * 8
}
