import type { Filter, Plan, ReadOptions } from 'marquetry'
import type { DatasetPlan } from 'marquetry/dataset'
import type { SortKey } from '../../query/query'
import type { Job } from '../job'
import type { Data } from '../opener'
import { Order } from '../order/order'

/** What a filter has pruned. Only a dataset has `files`, and a `file` for each row group. */
export interface Pruning {
  rowGroups: (Plan['rowGroups'][number] & { file?: string })[]
  files?: DatasetPlan['files']
}

export interface RowCount {
  /** Rows that are known to match, and can be read. */
  rows: number
  /** How much is counted, if that is known. */
  share?: number
  pruning?: Pruning
}

export const FIRST_ROWS = 256

/** The rows that a filter keeps. */
export abstract class Selection<Rows extends Data = Data> {
  #count: RowCount = { rows: 0 }
  #ordered: { key: string; order: Order } | undefined

  constructor(
    protected readonly data: Rows,
    protected readonly filter: Filter | undefined,
  ) {}

  /** The options that read all the rows. */
  abstract all(): ReadOptions

  /** The options that read some rows in file order, unless that would scan all before them. */
  protected abstract slice(offset: number, limit: number): ReadOptions | undefined

  /** Reports whatever it comes to know. */
  protected abstract countAll(job: Job<Partial<RowCount>>): Promise<void>

  async locate(
    keys: SortKey[] = [],
    { offset, limit }: { offset: number; limit: number },
    signal: AbortSignal,
  ): Promise<ReadOptions> {
    const key = JSON.stringify(keys)
    if (this.#ordered?.key !== key) {
      this.close()
      this.#ordered = { key, order: new Order(this.data, this.filter, keys) }
    }
    const slice = keys.length ? undefined : this.slice(offset, limit)
    return slice ?? { take: await this.#ordered.order.take(offset, limit, signal) }
  }

  /** It looks for the first rows beside the count, so that they show at once. */
  async count({ signal, report }: Job<RowCount>): Promise<RowCount> {
    const update = ({ rows = 0, ...change }: Partial<RowCount>): void => {
      this.#count = { ...this.#count, ...change, rows: Math.max(rows, this.#count.rows) }
      report(this.#count)
    }
    const preview = new AbortController()
    // Its failures are the count's too, which reports them.
    this.data
      .read({
        filter: this.filter,
        columns: [],
        limit: FIRST_ROWS,
        signal: AbortSignal.any([signal, preview.signal]),
        onProgress: ({ rows }) => update({ rows }),
      })
      .catch(() => {})
    try {
      await this.countAll({ signal, report: update })
      return this.#count
    } finally {
      preview.abort()
    }
  }

  close(): void {
    this.#ordered?.order.close()
  }
}
