import { platform } from '#platform'
import { raceAbort, throwIfAborted } from '../abort.js'
import {
  STEP_BATCH,
  STEP_DICTIONARY,
  STEP_NEED,
  STEP_SCHEMA,
  type WasmScan,
} from '../engine/bindings.js'
import type { Runtime } from '../engine/runtime.js'
import type { Input } from '../source/input.js'
import type { Progress, ReadOptions } from '../types.js'
import { Feeder } from './feeder.js'
import { Message } from './message.js'

/** Takes a scan's messages. It must copy each before it returns, and call no user code. */
export interface Sink {
  /** If so, each dictionary comes once, after the last batch. */
  readonly mergesDictionaries: boolean
  schema(message: Message): void
  /** Replaces the earlier dictionary with this index. */
  dictionary(message: Message, index: number): void
  batch(message: Message, fractionDone: number): void
}

/** How long a read may keep the event loop from timers, input and aborts. */
const TURN_MILLISECONDS = 25

/** Runs one scan: bytes from an input go in, and messages go out to a sink. */
export class Driver {
  readonly #runtime: Runtime
  readonly #scan: WasmScan
  readonly #feeder: Feeder
  readonly #sink: Sink
  readonly #options: ReadOptions
  #turnEnd = performance.now() + TURN_MILLISECONDS
  #rows = 0
  #totalRows: number | undefined
  #closed = false

  constructor(runtime: Runtime, scan: WasmScan, input: Input, sink: Sink, options: ReadOptions) {
    this.#runtime = runtime
    this.#scan = scan
    this.#feeder = new Feeder(runtime, scan, input)
    this.#sink = sink
    this.#options = options
  }

  /**
   * Runs until the sink has one more batch (true) or the scan is over (false), and returns a
   * promise only if it has to wait. Calls must not overlap. The end or a failure closes the driver.
   */
  advance(): boolean | Promise<boolean> {
    if (this.#closed) return false
    try {
      throwIfAborted(this.#options.signal)
      const outcome = this.#runtime.guard(this.#run)
      if (typeof outcome !== 'boolean') return this.#advanceAfter(outcome)
      if (!outcome) this.close()
      // A read without rows still reports once.
      if (outcome || this.#rows === 0) this.#options.onProgress?.(this.#progress())
      return outcome
    } catch (error) {
      this.close()
      throw error
    }
  }

  /** Runs to the end without a pause. The input must never return a promise. */
  finishSync(): void {
    this.#turnEnd = Number.POSITIVE_INFINITY
    while (this.advance());
  }

  close(): void {
    if (this.#closed) return
    this.#closed = true
    this.#runtime.free(this.#scan)
  }

  async #advanceAfter(wait: Promise<void>): Promise<boolean> {
    try {
      await raceAbort(wait, this.#options.signal)
    } catch (error) {
      if (this.#closed) return false
      this.close()
      throw error
    }
    return this.advance()
  }

  /** One synchronous stretch. A field, so that `advance` makes no closure per batch. */
  readonly #run = (): boolean | Promise<void> => {
    const scan = this.#scan
    try {
      this.#feeder.resume()
      while (performance.now() < this.#turnEnd) {
        const step = scan.step()
        if (step === STEP_NEED) {
          const wait = this.#feeder.feed()
          if (wait) return wait
        } else if (step === STEP_SCHEMA) {
          this.#totalRows = scan.totalRows()
          this.#sink.schema(this.#message())
        } else if (step === STEP_DICTIONARY) {
          const index = scan.dictionaryIndex()
          this.#sink.dictionary(this.#message(), index)
        } else if (step === STEP_BATCH) {
          this.#rows += scan.batchRows()
          const fractionDone = scan.fractionDone()
          this.#sink.batch(this.#message(), fractionDone)
          return true
        } else {
          return false
        }
      }
      return this.#endTurn()
    } finally {
      this.#feeder.release()
    }
  }

  async #endTurn(): Promise<void> {
    await platform.nextTask()
    this.#turnEnd = performance.now() + TURN_MILLISECONDS
  }

  #message(): Message {
    return new Message(this.#runtime, this.#scan.segments())
  }

  #progress(): Progress {
    const { bytes, requests } = this.#feeder
    const progress: Progress = { rows: this.#rows, bytes, requests }
    if (this.#totalRows !== undefined) progress.totalRows = this.#totalRows
    return progress
  }
}
