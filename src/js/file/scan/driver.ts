import { onAbort, raceAbort, throwIfAborted } from '../../base/abort.js'
import { isTurnOver, nextTurn, type Work } from '../../base/clock.js'
import { notLoadedError } from '../../engine/failure.js'
import type { ProgressMeter } from './progress.js'

/** Gives messages to a sink: from a scan on this thread, or from workers. */
export interface Producer {
  /**
   * Runs until the sink has one more batch (true), all is done (false), it must wait (a promise),
   * or `shouldYield` says so (undefined).
   */
  run(shouldYield: () => boolean): boolean | Promise<void> | undefined
  /** Closed when the read ends or is collected. So it must not refer to the sink, which would keep the read alive. */
  readonly resources: { close(): void }
}

/** The producer that `start` makes of the work's result. Work that is short is done at once. */
export function produceAfter<Result>(
  work: Work<Result>,
  start: (result: Result) => Producer,
): Producer {
  const first = work.next()
  if (first.done) return start(first.value)
  let producer: Producer | undefined
  const resources = new LateResources()
  return {
    resources,
    run(shouldYield) {
      while (!producer && !shouldYield()) {
        const step = work.next()
        if (step.done) producer = start(step.value)
        else if (step.value) return step.value
      }
      resources.started = producer?.resources
      return producer?.run(shouldYield)
    },
  }
}

class LateResources {
  started: Producer['resources'] | undefined

  close(): void {
    this.started?.close()
  }
}

/** Releases the cached ranges and the workers' jobs of reads that are dropped unfinished. */
const dropped = new FinalizationRegistry<() => void>((release) => release())

/** Runs a producer as a user's read: in turns, with progress, and until an abort. */
export class Driver {
  /** Unset once closed, so that a finished stream does not keep its wasm instance alive. */
  #producer: Producer | undefined
  readonly #meter: ProgressMeter
  readonly #signal: AbortSignal | undefined
  readonly #release: () => void
  #shouldYield = isTurnOver

  constructor(producer: Producer, meter: ProgressMeter, signal: AbortSignal | undefined) {
    this.#producer = producer
    this.#meter = meter
    this.#signal = signal
    this.#release = releaseOnAbort(producer.resources, signal)
    dropped.register(this, this.#release, this)
  }

  /**
   * Runs until the sink has one more batch (true) or the read is over (false), and returns a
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
    this.#shouldYield = () => false
    for (let more: unknown = true; more; ) {
      more = this.#attempt()
      // So it waits for a module.
      if (typeof more === 'object') {
        this.close()
        throw notLoadedError()
      }
    }
  }

  close(): void {
    this.#producer = undefined
    dropped.unregister(this)
    this.#release()
  }

  /** Gives a promise if it must be called again after that. */
  #attempt(): boolean | Promise<void> {
    if (!this.#producer) return false
    try {
      throwIfAborted(this.#signal)
      const outcome = this.#producer.run(this.#shouldYield) ?? nextTurn()
      if (outcome === false) this.close()
      // Nobody will await it if `onProgress` throws.
      if (typeof outcome === 'object') outcome.catch(() => {})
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
        if (!this.#producer) return false
        this.close()
        throw error
      }
    }
  }
}

/** Not a method, or the signal and the registry would keep the driver alive through `this`. */
function releaseOnAbort(
  resources: Producer['resources'] | undefined,
  signal: AbortSignal | undefined,
): () => void {
  const release = (): void => {
    unsubscribe()
    resources?.close()
    resources = undefined
  }
  // Deferred, because an abort can come in the middle of a step.
  const unsubscribe = onAbort(signal, () => queueMicrotask(release))
  return release
}
