import type { ReadOptions } from 'marquetry'
import type { Dataset } from 'marquetry/dataset'
import type { Job } from '../job'
import { FIRST_ROWS, type RowCount, Selection } from './selection'

export class DatasetSelection extends Selection<Dataset> {
  all(): ReadOptions {
    return { filter: this.filter }
  }

  protected slice(offset: number, limit: number): ReadOptions | undefined {
    const { filter } = this
    return filter && offset >= FIRST_ROWS ? undefined : { filter, offset, limit }
  }

  protected async countAll({ signal, report }: Job<Partial<RowCount>>): Promise<void> {
    const { data, filter } = this
    report({
      rows: await data.count({ filter, signal, onProgress: ({ rows }) => report({ rows }) }),
    })
    if (!filter) return
    const { files, rowGroups } = await data.explain({ filter, columns: [], signal })
    report({ pruning: { files, rowGroups } })
  }
}
