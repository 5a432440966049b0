import { throwIfAborted } from '../base/abort.js'
import type { Row } from '../values/shapes.js'
import type { RowBatch } from './objects.js'

type Result = IteratorResult<Row, undefined>

/** Makes each row when it is asked for. An async generator would cost several promises per row. */
export class RowIterator implements AsyncIterableIterator<Row> {
  readonly #batches: AsyncGenerator<RowBatch, undefined>
  #batch: RowBatch | undefined
  #index = 0
  #isDone = false
  #waiting: Promise<unknown> | undefined

  constructor(batches: AsyncGenerator<RowBatch, undefined>) {
    this.#batches = batches
  }

  [Symbol.asyncIterator](): this {
    return this
  }

  next(): Promise<Result> {
    if (this.#waiting) return this.#waiting.then(() => this.next())
    const batch = this.#batch
    if (batch && this.#index < batch.length) {
      try {
        return Promise.resolve(this.#take(batch))
      } catch (error) {
        return this.#fail(error)
      }
    }
    const result = this.#advance().catch((error: unknown) => this.#fail(error))
    const settle = (): void => {
      this.#waiting = undefined
    }
    this.#waiting = result.then(settle, settle)
    return result
  }

  async return(): Promise<Result> {
    this.#isDone = true
    this.#batch = undefined
    await this.#batches.return(undefined)
    return { done: true, value: undefined }
  }

  #take({ readRow, budget, signal }: RowBatch): Result {
    throwIfAborted(signal)
    budget.spent = 0
    return { done: false, value: readRow(this.#index++) }
  }

  async #advance(): Promise<Result> {
    for (;;) {
      const { value: batch } = await this.#batches.next()
      if (!batch || this.#isDone) return this.return()
      this.#batch = batch
      this.#index = 0
      if (batch.length > 0) return this.#take(batch)
    }
  }

  async #fail(error: unknown): Promise<never> {
    await this.return()
    throw error
  }
}
