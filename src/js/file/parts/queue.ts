// Runs several parts at once. The first one's outputs go to the consumer, and those of the others
// are buffered until it is their turn.

import {
  type Failure,
  type Output,
  type Part,
  type RunningPart,
  type Slice,
  type SlicedPart,
  startPartScan,
} from './part.js'
import { sliceParts } from './slice.js'

/** How far one part may run ahead of the consumer. */
export const PART_CREDIT = 32 * 2 ** 20

export interface PartList {
  /** Pulled as the read goes on. The signal aborts when the read ends, for whatever reason. */
  listParts(signal: AbortSignal): AsyncIterator<Part>
  /** Of the rows of all parts together. */
  slice: Slice
  /** The most parts that run at once. */
  concurrency: number
  /** No part starts while this many bytes are buffered. */
  bufferBytes: number
}

interface StartedPart {
  running?: RunningPart | undefined
  weight: number
  outputs: Output[]
  hasEnded: boolean
  failure?: Failure
}

/** Gives the parts' outputs in order, and a failure only after all the outputs before it. */
export class PartQueue {
  readonly #list: PartList
  readonly #closing = new AbortController()
  /** Unset once no further part will start. */
  #scans: AsyncIterator<SlicedPart, void> | undefined
  #isPulling = false
  /** Until their last output has been taken. */
  readonly #started: StartedPart[] = []
  #bufferedBytes = 0
  #wake: (() => void) | undefined

  constructor(list: PartList) {
    const { signal } = this.#closing
    this.#list = list
    this.#scans = sliceParts(list.listParts(signal), list.slice, {
      concurrency: list.concurrency,
      signal,
      progress: () => this.#wake?.(),
    })
  }

  /** The next output, nothing at the end, or a promise after which to ask again. */
  take(): Output | Promise<void> | undefined {
    for (; ; this.#started.shift()) {
      this.#startParts()
      const part = this.#started[0]
      const output = part?.outputs.shift()
      if (output) {
        this.#bufferedBytes -= output.bytes.length
        part?.running?.addCredit(output.bytes.length)
        return output
      }
      if (part?.failure) throw part.failure.error
      if (part?.hasEnded) continue
      if (!part && !this.#scans) return undefined
      return new Promise((resolve) => {
        this.#wake = resolve
      })
    }
  }

  close(): void {
    this.#closing.abort()
    this.#scans = undefined
    for (const part of this.#started.splice(0)) part.running?.cancel()
    this.#wake?.()
  }

  #hasRoom(): boolean {
    const { concurrency, bufferBytes } = this.#list
    let [started, running] = [0, 0]
    for (const { weight, hasEnded } of this.#started) {
      started += weight
      if (!hasEnded) running += weight
    }
    // Parts with little output would otherwise all start while the consumer pauses.
    return this.#bufferedBytes < bufferBytes && running < concurrency && started < 4 * concurrency
  }

  async #startParts(): Promise<void> {
    if (this.#isPulling) return
    this.#isPulling = true
    while (this.#scans && this.#hasRoom()) {
      try {
        const { done, value } = await this.#scans.next()
        if (done) this.#scans = undefined
        else if (this.#scans) this.#start(value)
      } catch (error) {
        if (this.#scans)
          this.#started.push({ weight: 0, outputs: [], hasEnded: true, failure: { error } })
        this.#scans = undefined
      }
      this.#wake?.()
    }
    this.#isPulling = false
  }

  #start({ scan, weight }: SlicedPart): void {
    const part: StartedPart = { weight, outputs: [], hasEnded: false }
    this.#started.push(part)
    part.running = startPartScan(scan, PART_CREDIT, {
      output: (output) => {
        part.outputs.push(output)
        this.#bufferedBytes += output.bytes.length
        this.#wake?.()
      },
      progress: () => this.#wake?.(),
      end: (failure) => {
        part.hasEnded = true
        part.failure = failure
        if (failure) this.#scans = undefined
        this.#startParts()
        this.#wake?.()
      },
    })
  }
}
