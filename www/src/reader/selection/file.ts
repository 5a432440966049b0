import type { ParquetFile, Plan, ReadOptions } from 'marquetry'
import { findFirst } from '../../model/arithmetic'
import { giveWay, type Job } from '../job'
import { type RowCount, Selection } from './selection'

const GROUPS_AT_ONCE = 4

/** It counts by row group, so that any row is quick to reach. */
export class FileSelection extends Selection<ParquetFile> {
  /** For each row group counted so far, the matches up to its end. */
  readonly #ends: number[] = []
  #plan: Plan['rowGroups'] | undefined

  /** Without the row groups that are known to have none. */
  all(): ReadOptions {
    const ends = this.#ends
    const groups = [...this.data.metadata.rowGroups.keys()]
    const rowGroups = groups.filter((at) => at >= ends.length || ends[at] !== (ends[at - 1] ?? 0))
    return { filter: this.filter, rowGroups }
  }

  protected slice(offset: number, limit: number): ReadOptions {
    const { filter } = this
    if (!filter) return { offset, limit }
    const ends = this.#ends
    const first = findFirst(ends.length, (group) => (ends[group] as number) > offset)
    const rowGroups: number[] = []
    for (let group = first; group < this.data.metadata.rowGroups.length; group++) {
      const before = group ? ends[group - 1] : 0
      if (before !== undefined && before >= offset + limit) break
      if (before === undefined || ends[group] !== before) rowGroups.push(group)
    }
    return { filter, rowGroups, offset: offset - (ends[first - 1] ?? 0), limit }
  }

  /** After a cancel or a failure it goes on where it stopped. */
  protected async countAll({ signal, report }: Job<Partial<RowCount>>): Promise<void> {
    const { data: file, filter } = this
    const total = file.metadata.rowGroups.length
    this.#plan ??= (await file.explain({ filter, columns: [], signal })).rowGroups
    report({ pruning: { rowGroups: this.#plan } })
    const pruned = new Set(this.#plan.filter((group) => group.prunedBy).map(({ index }) => index))
    while (this.#ends.length < total) {
      await giveWay(signal)
      const counts: (number | Promise<number>)[] = []
      for (let at = this.#ends.length, live = 0; at < total && live < GROUPS_AT_ONCE; at++) {
        counts.push(pruned.has(at) ? 0 : file.count({ filter, rowGroups: [at], signal }))
        if (!pruned.has(at)) live++
      }
      const found = await Promise.all(counts)
      signal.throwIfAborted()
      for (const count of found) this.#ends.push((this.#ends.at(-1) ?? 0) + count)
      report({ rows: this.#ends.at(-1), share: this.#ends.length / total })
    }
  }
}
