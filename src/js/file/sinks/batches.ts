import type { Bytes } from '../../base/types.js'
import type { DescribedBatch, Layout } from '../../engine/batch.js'
import type { Driver } from '../scan/driver.js'
import { type Message, ReusedBuffer } from '../scan/message.js'
import type { Sink } from '../scan/sink.js'

type Result = IteratorResult<Bytes[], undefined>

/** Not an async generator, which would cost several promises per batch. */
export class BatchIterator implements AsyncIterableIterator<Bytes[]> {
  /** The schema, then the current dictionaries by index. */
  #shared: Bytes[] = []
  #batch: Bytes[] | undefined
  #driver: Driver | undefined
  #failure: { error: unknown } | undefined
  #waiting: Promise<unknown> | undefined

  /** If `start` throws, the first `next()` rejects. */
  constructor(start: (sink: Sink) => Driver, isDescribed: boolean, reusesBuffers: boolean) {
    let fields: DescribedBatch['fields'] | undefined
    const layouts: Layout[] = []
    /** For the record batch, then the dictionaries by index. */
    const buffers: ReusedBuffer[] = []
    const copy = (message: Message, slot: number): Bytes => {
      if (reusesBuffers) buffers[slot] ??= new ReusedBuffer()
      return message.copy(buffers[slot])
    }
    try {
      this.#driver = start({
        kind: 'batches',
        reusesBuffers,
        schema: (message, output) => {
          this.#shared[0] = message.copy()
          if (!isDescribed) return
          fields = output.fields()
          // The first batch replaces it.
          this.#batch = Object.assign([...this.#shared], { fields, rows: 0, layouts: [] })
        },
        dictionary: (message, index) => {
          this.#shared[1 + index] = copy(message, 1 + index)
          if (fields) layouts[index] = message.layout()
        },
        batch: (message, rows, fractionDone) => {
          this.#batch = [...this.#shared, copy(message, 0)]
          if (!fields) return
          const description = {
            fields,
            rows,
            fractionDone,
            layouts: [...layouts, message.layout()],
          }
          Object.assign(this.#batch, description)
        },
      })
    } catch (error) {
      this.#failure = { error }
    }
  }

  [Symbol.asyncIterator](): this {
    return this
  }

  next(): Promise<Result> {
    if (this.#waiting) return this.#waiting.then(() => this.next())
    try {
      if (this.#failure) throw this.#failure.error
      const outcome = this.#driver?.advance()
      if (typeof outcome !== 'object') return Promise.resolve(this.#take())
      const result = outcome.then(
        () => this.#take(),
        (error: unknown) => this.#fail(error),
      )
      const settle = (): void => {
        this.#waiting = undefined
      }
      this.#waiting = result.then(settle, settle)
      return result
    } catch (error) {
      return this.#fail(error)
    }
  }

  async return(): Promise<Result> {
    return this.#finish()
  }

  #take(): Result {
    const value = this.#batch
    this.#batch = undefined
    return value ? { done: false, value } : this.#finish()
  }

  #fail(error: unknown): Promise<never> {
    this.#finish()
    return Promise.reject(error)
  }

  #finish(): Result {
    this.#driver?.close()
    this.#driver = undefined
    this.#failure = undefined
    this.#batch = undefined
    this.#shared = []
    return { done: true, value: undefined }
  }
}
