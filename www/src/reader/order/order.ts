import type { Filter } from 'marquetry'
import type { SortKey } from '../../query/query'
import type { Data } from '../opener'
import { Section, type SortedRange } from './section'

/** The first pages need only the best rows, which statistics often find without reading the rest. */
const FIRST_ROWS = 4096
/** Sorting takes about 60 bytes for each. */
const MOST_SORTED_ROWS = 6_000_000
const KEPT_RANGES = 4

/** The numbers of a read's rows, in its order. Each page is a `take` of some, and sorts nothing. */
export class Order {
  readonly #stop = new AbortController()
  readonly #whole: Section
  #ranges: SortedRange[] = []
  #queue: Promise<unknown> = Promise.resolve()

  constructor(
    data: Data,
    filter: Filter | undefined,
    keys: SortKey[],
    private readonly sizes = { first: FIRST_ROWS, most: MOST_SORTED_ROWS },
  ) {
    const context = { data, most: sizes.most, signal: this.#stop.signal }
    this.#whole = new Section(context, filter ? [filter] : [], keys)
  }

  /** A sort that has begun outlives the page that asked for it, which may scroll away. */
  async take(offset: number, limit: number, signal: AbortSignal): Promise<number[]> {
    const taken: number[] = []
    while (taken.length < limit) {
      const place = offset + taken.length
      const { start, rows } = this.#find(place) ?? (await this.#load(place, signal))
      if (place >= start + rows.length) break
      taken.push(...rows.subarray(place - start, offset + limit - start))
    }
    return taken
  }

  close(): void {
    this.#stop.abort()
  }

  #find(place: number): SortedRange | undefined {
    return this.#ranges.find(({ start, rows }) => start <= place && place < start + rows.length)
  }

  /** One at a time, since the one before may bring this place too. */
  #load(place: number, signal: AbortSignal): Promise<SortedRange> {
    const loading = this.#queue.then(async () => {
      signal.throwIfAborted()
      const known = this.#find(place)
      if (known) return known
      const { first } = this.sizes
      const range = await (place < first ? this.#whole.read(0, first) : this.#whole.find(place))
      this.#ranges = [range, ...this.#ranges].slice(0, KEPT_RANGES)
      return range
    })
    this.#queue = loading.catch(() => {})
    return loading
  }
}
