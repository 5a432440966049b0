import { raceAbort, throwIfAborted } from '../base/abort.js'

export const DEFAULT_CONCURRENCY = 32
/** After a cut, the limit doubles in about 15 successes. */
const GROWTH = 1.05

/** A limit on the requests in flight, which any number of files can share. */
export class Limiter {
  readonly #most: number
  #limit: number
  // Each task is in one of these sets, as the function that wakes it.
  readonly #running = new Set<() => void>()
  readonly #requeued = new Set<() => void>()
  readonly #queued = new Set<() => void>()

  constructor(concurrency = DEFAULT_CONCURRENCY) {
    this.#most = this.#limit = concurrency
  }

  /**
   * Runs `task` in its turn, and never before this call returns. An abort frees its slot even if
   * the task never settles. With `requeue`, it waits at the front until a lowered limit has room.
   */
  async run<T>(
    signal: AbortSignal,
    task: (requeue: () => Promise<void>) => T | Promise<T>,
  ): Promise<T> {
    let resume: () => void
    const wake = (): void => resume()
    const waitIn = (queue: Set<() => void>): Promise<void> => {
      throwIfAborted(signal)
      const turn = new Promise<void>((resolve) => {
        resume = resolve
      })
      this.#running.delete(wake)
      queue.add(wake)
      this.#admit()
      return raceAbort(turn, signal)
    }
    try {
      await waitIn(this.#queued)
      throwIfAborted(signal)
      return await raceAbort(Promise.resolve(task(() => waitIn(this.#requeued))), signal)
    } finally {
      for (const set of [this.#running, this.#requeued, this.#queued]) set.delete(wake)
      this.#admit()
    }
  }

  /** Halves the requests in flight. Returns false if there is only one, which cannot be too many. */
  lower(): boolean {
    const { size } = this.#running
    if (size > 1) this.#limit = Math.max(1, Math.min(this.#limit, size) / 2)
    return size > 1
  }

  raise(): void {
    this.#limit = Math.min(this.#most, this.#limit * GROWTH)
  }

  #admit(): void {
    for (const queue of [this.#requeued, this.#queued]) {
      for (const wake of queue) {
        if (this.#running.size + 1 > this.#limit) return
        queue.delete(wake)
        this.#running.add(wake)
        wake()
      }
    }
  }
}
