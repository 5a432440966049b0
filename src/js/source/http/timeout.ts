import { onAbort, raceAbort, throwIfAborted } from '../../base/abort.js'
import { NetworkFailure, TimeoutFailure } from './failure.js'

/**
 * While the user's code blocks the thread, no byte can be seen to arrive. So the time is counted
 * in ticks, and a blocked stretch of any length costs only one.
 */
const TICKS = 4
/** A timer with a longer delay fires at once. */
const LONGEST_DELAY_MS = 2 ** 31 - 1

/** Bounds each wait of one request. Its signal aborts on a timeout, or with the parent signal. */
export class IdleTimeout {
  readonly #controller = new AbortController()
  readonly signal = this.#controller.signal
  /** Stops following the parent signal. */
  readonly stop: () => void
  readonly #name: string
  readonly #timeout: number

  constructor(name: string, timeout: number, parent: AbortSignal | undefined) {
    this.#name = name
    this.#timeout = timeout
    this.stop = onAbort(parent, () => this.#controller.abort(parent?.reason))
  }

  /** `finding` is what the message says if `work` rejects. */
  async wait<T>(work: Promise<T>, finding: string, most = this.#timeout): Promise<T> {
    const timeout = Math.min(most, this.#timeout)
    const subject = `The request for ${this.#name}`
    let ticks = 0
    const tick = (): void => {
      if (++ticks < TICKS) return
      const message = `${subject} timed out after ${timeout} ms without a byte. Check the server, or raise timeout.`
      this.#controller.abort(new TimeoutFailure(message))
    }
    const timer = setInterval(tick, Math.min(timeout / TICKS, LONGEST_DELAY_MS))
    try {
      // A race, since the user's fetch may ignore the signal.
      return await raceAbort(work, this.signal)
    } catch (cause) {
      throwIfAborted(this.signal)
      // The cause's own text stays out of the message, since it can hold the whole URL.
      throw new NetworkFailure(`${subject} ${finding}.`, { cause })
    } finally {
      clearInterval(timer)
    }
  }
}
