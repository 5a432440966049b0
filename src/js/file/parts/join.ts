// Joins an ordered list of parts, each a scan, into one read. Several parts run at once. The first
// one's outputs go to the sink, and those of the others are buffered until it is their turn.

import type { Producer } from '../scan/driver.js'
import { type MessageCopy, wrapMessage } from '../scan/message.js'
import type { ProgressMeter } from '../scan/progress.js'
import type { Sink } from '../scan/sink.js'

/** How far one part may run ahead of the consumer. */
const PART_CREDIT = 32 * 2 ** 20

export type Output = MessageCopy &
  ({ type: 'dictionary'; index: number } | { type: 'batch'; rows: number })

/** Starts a scan, which pauses whenever its outputs have used up its `credit` of bytes. */
export type Part = (credit: number, listener: PartListener) => RunningPart

/** A part calls it only after its start has returned. */
export interface PartListener {
  output(output: Output): void
  /** Bytes have arrived from the source. */
  progress(): void
  end(failure?: { error: unknown }): void
}

export interface RunningPart {
  addCredit(bytes: number): void
  /** Does nothing once the part has ended. */
  cancel(): void
  /** The consumer is blocked on this part until `wait` settles. */
  awaited?(wait: Promise<void>): void
}

export interface PartedRead {
  /** Called at the first pull. The signal aborts when the read ends, for whatever reason. */
  listParts(signal: AbortSignal): Promise<Part[]>
  /** The most parts that run at once. */
  concurrency: number
  /** No part starts while this many bytes are buffered. */
  bufferBytes: number
}

/** The sink must have been given the schema, which all parts share. */
export function joinParts(read: PartedRead, sink: Sink, meter: ProgressMeter): Producer {
  const queue = new PartQueue(read.concurrency, read.bufferBytes)
  let hasStarted = false
  return {
    resources: queue,
    run(shouldYield) {
      if (!hasStarted) {
        hasStarted = true
        return read.listParts(queue.signal).then((parts) => queue.fill(parts))
      }
      while (!shouldYield()) {
        const output = queue.take()
        if (!output || output instanceof Promise) return output ?? false
        if (output.type === 'batch') {
          meter.rows += output.rows
          sink.batch?.(wrapMessage(output), output.rows, meter.fractionDone())
          return true
        }
        sink.dictionary?.(wrapMessage(output), output.index)
      }
      return undefined
    },
  }
}

interface StartedPart {
  running?: RunningPart
  outputs: Output[]
  hasEnded: boolean
  failure?: { error: unknown } | undefined
}

/** Gives the parts' outputs in order, and a failure only after all the outputs before it. */
class PartQueue {
  readonly #concurrency: number
  readonly #bufferBytes: number
  readonly #closing = new AbortController()
  readonly signal = this.#closing.signal
  /** In reverse order. */
  #unstarted: Part[] = []
  /** Until their last output has been taken. */
  readonly #started: StartedPart[] = []
  #bufferedBytes = 0
  #wake: (() => void) | undefined

  constructor(concurrency: number, bufferBytes: number) {
    this.#concurrency = concurrency
    this.#bufferBytes = bufferBytes
  }

  fill(parts: Part[]): void {
    if (!this.signal.aborted) this.#unstarted = parts.reverse()
  }

  /** The next output, nothing at the end, or a promise after which to ask again. */
  take(): Output | Promise<void> | undefined {
    for (; ; this.#started.shift()) {
      this.#startParts()
      const part = this.#started[0]
      if (!part) return undefined
      const output = part.outputs.shift()
      if (output) {
        this.#bufferedBytes -= output.bytes.length
        part.running?.addCredit(output.bytes.length)
        return output
      }
      if (part.failure) throw part.failure.error
      if (part.hasEnded) continue
      const wait = new Promise<void>((resolve) => {
        this.#wake = resolve
      })
      part.running?.awaited?.(wait)
      return wait
    }
  }

  close(): void {
    this.#closing.abort()
    this.#unstarted = []
    for (const part of this.#started.splice(0)) part.running?.cancel()
    this.#wake?.()
  }

  #startParts(): void {
    while (
      this.#unstarted.length > 0 &&
      this.#bufferedBytes < this.#bufferBytes &&
      // Parts with little output would otherwise all start while the consumer pauses.
      this.#started.length < 4 * this.#concurrency &&
      this.#started.filter((part) => !part.hasEnded).length < this.#concurrency
    ) {
      this.#start(this.#unstarted.pop() as Part)
    }
  }

  #start(start: Part): void {
    const part: StartedPart = { outputs: [], hasEnded: false }
    this.#started.push(part)
    const listener: PartListener = {
      output: (output) => {
        part.outputs.push(output)
        this.#bufferedBytes += output.bytes.length
        this.#wake?.()
      },
      progress: () => this.#wake?.(),
      end: (failure) => {
        part.hasEnded = true
        part.failure = failure
        if (failure) this.#unstarted = []
        this.#startParts()
        this.#wake?.()
      },
    }
    try {
      part.running = start(PART_CREDIT, listener)
    } catch (error) {
      listener.end({ error })
    }
  }
}
