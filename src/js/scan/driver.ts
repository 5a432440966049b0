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
import type { Feeder } from './feeder.js'
import { Message } from './message.js'
import type { ProgressMeter } from './progress.js'
import type { Sink } from './sink.js'

/** How long a read may keep the event loop from timers, input and aborts. */
const TURN_MILLISECONDS = 25

/** Ends the reads that their users drop half-way, which the cache and a signal would keep. */
const dropped = new FinalizationRegistry<() => void>((release) => release())

/** Runs one scan: bytes from a feeder go in, and messages go out to a sink. */
export class Driver {
  readonly #runtime: Runtime
  readonly #scan: WasmScan
  readonly #feeder: Feeder
  readonly #sink: Sink
  readonly #meter: ProgressMeter
  readonly #signal: AbortSignal | undefined
  readonly #release: () => void
  #turnEnd = performance.now() + TURN_MILLISECONDS
  #closed = false

  constructor(
    runtime: Runtime,
    scan: WasmScan,
    feeder: Feeder,
    sink: Sink,
    meter: ProgressMeter,
    signal: AbortSignal | undefined,
  ) {
    this.#runtime = runtime
    this.#scan = scan
    this.#feeder = feeder
    this.#sink = sink
    this.#meter = meter
    this.#signal = signal
    this.#release = releaseOnAbort(runtime, scan, feeder, signal)
    dropped.register(this, this.#release, this)
  }

  /**
   * Runs until the sink has one more batch (true) or the scan is over (false), and returns a
   * promise only if it has to wait. Calls must not overlap. The end or a failure closes the driver.
   */
  advance(): boolean | Promise<boolean> {
    const outcome = this.#attempt()
    return typeof outcome === 'boolean' ? outcome : this.#advanceAfter(outcome)
  }

  async finish(): Promise<void> {
    let more: boolean | Promise<boolean>
    do {
      more = this.advance()
    } while (typeof more === 'boolean' ? more : await more)
  }

  /** Runs to the end without a pause. The input must never return a promise. */
  finishSync(): void {
    this.#turnEnd = Number.POSITIVE_INFINITY
    while (this.advance());
  }

  close(): void {
    if (this.#closed) return
    this.#closed = true
    dropped.unregister(this)
    this.#release()
  }

  /** Gives a promise if it must be called again after that. */
  #attempt(): boolean | Promise<void> {
    if (this.#closed) return false
    try {
      throwIfAborted(this.#signal)
      const outcome = this.#runtime.guard(this.#run)
      if (outcome === false) this.close()
      this.#meter.report(outcome === false)
      return outcome
    } catch (error) {
      this.close()
      throw error
    }
  }

  async #advanceAfter(wait: Promise<void>): Promise<boolean> {
    for (let outcome: boolean | Promise<void> = wait; ; outcome = this.#attempt()) {
      if (typeof outcome === 'boolean') return outcome
      try {
        await raceAbort(outcome, this.#signal)
      } catch (error) {
        if (this.#closed) return false
        this.close()
        throw error
      }
    }
  }

  /** One synchronous stretch. A field, so that `advance` makes no closure per batch. */
  readonly #run = (): boolean | Promise<void> => {
    const scan = this.#scan
    try {
      while (performance.now() < this.#turnEnd) {
        const step = scan.step()
        if (step === STEP_NEED) {
          const wait = this.#feeder.feed()
          if (wait) return wait
        } else if (step === STEP_SCHEMA) {
          this.#sink.schema?.(this.#message())
        } else if (step === STEP_DICTIONARY) {
          const index = scan.dictionaryIndex()
          this.#sink.dictionary?.(this.#message(), index)
        } else if (step === STEP_BATCH) {
          const rows = scan.batchRows()
          this.#meter.rows += rows
          this.#feeder.fetchAhead()
          this.#sink.batch?.(this.#message(), rows, this.#meter.fractionDone())
          return true
        } else {
          this.#sink.end?.(scan)
          return false
        }
      }
      return this.#endTurn()
    } finally {
      this.#feeder.pause()
    }
  }

  async #endTurn(): Promise<void> {
    await platform.nextTask()
    this.#turnEnd = performance.now() + TURN_MILLISECONDS
  }

  #message(): Message {
    return new Message(this.#runtime, this.#scan.segments())
  }
}

/** Apart from the driver, so that neither the signal nor the registry keeps that alive. */
function releaseOnAbort(
  runtime: Runtime,
  scan: WasmScan,
  feeder: Feeder,
  signal: AbortSignal | undefined,
): () => void {
  let isReleased = false
  const release = (): void => {
    if (isReleased) return
    isReleased = true
    signal?.removeEventListener('abort', releaseSoon)
    feeder.close()
    runtime.free(scan)
  }
  // An abort can come in the middle of a step.
  const releaseSoon = (): void => queueMicrotask(release)
  signal?.addEventListener('abort', releaseSoon)
  return release
}
