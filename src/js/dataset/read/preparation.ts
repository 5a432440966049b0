import type { Failure } from '../../file/parts/part.js'
import type { Producer } from '../../file/scan/driver.js'
import type { Traffic } from '../../source/input.js'
import type { DatasetContext } from './context.js'
import type { Preparing } from './pass.js'

/** The work before a read's first batch. It is the read's resources too, so it never refers to the sink. */
export class Preparation<Result> {
  readonly #controller = new AbortController()
  readonly #start: () => Promise<Result>
  #started: Producer['resources'] | undefined
  #isRunning = false
  #outcome: { result: Result } | Failure
  #wake: (() => void) | undefined

  constructor(
    dataset: DatasetContext,
    traffic: Traffic,
    prepare: (reading: Preparing) => Promise<Result>,
  ) {
    const { signal } = this.#controller
    this.#start = () => prepare({ dataset, traffic, signal, wake: () => this.#wake?.() })
  }

  /** A producer that starts the work when it is first run, and then is the one that `start` gives. */
  before(start: (result: Result) => Producer): Producer {
    let producer: Producer | undefined
    return {
      resources: this,
      run: (shouldYield) => {
        if (!producer) {
          const outcome = this.#outcome
          if (!outcome) return this.#wait()
          if ('error' in outcome) throw outcome.error
          producer = start(outcome.result)
          this.#started = producer.resources
        }
        return producer.run(shouldYield)
      },
    }
  }

  close(): void {
    this.#controller.abort()
    this.#started?.close()
  }

  #wait(): Promise<void> {
    if (!this.#isRunning) this.#run()
    return new Promise((resolve) => {
      this.#wake = resolve
    })
  }

  async #run(): Promise<void> {
    this.#isRunning = true
    this.#outcome = await this.#start().then(
      (result) => ({ result }),
      (error: unknown) => ({ error }),
    )
    this.#wake?.()
  }
}
