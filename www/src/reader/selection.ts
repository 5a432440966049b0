import type { Filter, ParquetFile, Plan, ReadOptions } from 'marquetry'
import { findFirst } from '../model/ranges'
import type { Query } from '../query/query'
import { giveWay, type Job } from './job'
import { Order } from './order/order'

export interface Tally {
  /** Rows that are known to match, and can be read. */
  rows: number
  /** The share of the row groups that is counted. */
  share: number
  plan?: Plan['rowGroups']
}

const FIRST_ROWS = 256
const GROUPS_AT_ONCE = 4

/** The rows that a filter keeps, counted by row group so that any of them is quick to reach. */
export class Selection {
  /** For each row group counted so far, the matches up to its end. */
  readonly #ends: number[] = []
  #firstRows = 0
  #plan: Plan['rowGroups'] | undefined
  #sorted: { key: string; order: Order } | undefined

  constructor(
    readonly file: ParquetFile,
    readonly filter: Filter | undefined,
  ) {}

  /** The options that read these of the rows. */
  async locate(
    orderBy: Query['orderBy'],
    offset: number,
    limit: number,
    signal: AbortSignal,
  ): Promise<ReadOptions> {
    const { file, filter } = this
    const key = JSON.stringify(orderBy)
    if (this.#sorted?.key !== key) {
      this.close()
      this.#sorted = orderBy ? { key, order: new Order(file, filter, orderBy) } : undefined
    }
    if (this.#sorted) return { take: await this.#sorted.order.take(offset, limit, signal) }
    if (!filter) return { offset, limit }
    const ends = this.#ends
    const first = findFirst(ends.length, (group) => (ends[group] as number) > offset)
    const rowGroups: number[] = []
    for (let group = first; group < this.file.metadata.rowGroups.length; group++) {
      const before = group ? ends[group - 1] : 0
      if (before !== undefined && before >= offset + limit) break
      if (before === undefined || ends[group] !== before) rowGroups.push(group)
    }
    return { filter, rowGroups, offset: offset - (ends[first - 1] ?? 0), limit }
  }

  /** After a cancel it goes on where it stopped. */
  async count({ signal, report }: Job<Tally>): Promise<Tally> {
    const { file, filter } = this
    const total = file.metadata.rowGroups.length
    const tally = (): Tally => ({
      rows: Math.max(this.#firstRows, this.#ends.at(-1) ?? 0),
      share: total ? this.#ends.length / total : 1,
      plan: this.#plan,
    })
    const preview = new AbortController()
    const options = { filter, columns: [], signal }
    // Its failures are the count's too, which reports them.
    file
      .read({
        ...options,
        limit: FIRST_ROWS,
        signal: AbortSignal.any([signal, preview.signal]),
        onProgress: ({ rows }) => {
          if (rows <= this.#firstRows) return
          this.#firstRows = rows
          report(tally())
        },
      })
      .catch(() => {})
    try {
      this.#plan ??= (await file.explain(options)).rowGroups
      const pruned = new Set(this.#plan.filter((group) => group.prunedBy).map(({ index }) => index))
      while (this.#ends.length < total) {
        report(tally())
        await giveWay(signal)
        const counts: (number | Promise<number>)[] = []
        for (let at = this.#ends.length, live = 0; at < total && live < GROUPS_AT_ONCE; at++) {
          counts.push(pruned.has(at) ? 0 : file.count({ filter, rowGroups: [at], signal }))
          if (!pruned.has(at)) live++
        }
        const found = await Promise.all(counts)
        signal.throwIfAborted()
        for (const count of found) this.#ends.push((this.#ends.at(-1) ?? 0) + count)
      }
      return tally()
    } finally {
      preview.abort()
    }
  }

  /** The options that read all the rows, without the row groups that are known to have none. */
  all(): ReadOptions {
    const ends = this.#ends
    const groups = [...this.file.metadata.rowGroups.keys()]
    const rowGroups = groups.filter((at) => at >= ends.length || ends[at] !== (ends[at - 1] ?? 0))
    return { filter: this.filter, rowGroups }
  }

  close(): void {
    this.#sorted?.order.close()
  }
}
