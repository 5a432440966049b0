import type { ParquetFile, ReadOptions } from '../../base/types.js'
import type { Dataset } from '../../dataset/types.js'

/** The options that read the last `limit` rows of what `options` would read without one. */
export async function selectTail(
  file: ParquetFile | Dataset,
  options: ReadOptions,
): Promise<ReadOptions> {
  const { filter, take, signal, limit = 0 } = options
  if ('files' in file || take)
    return { ...options, offset: Math.max(0, (await file.count({ filter, take, signal })) - limit) }
  const groups = [...file.metadata.rowGroups.keys()]
  let [start, count] = [groups.length, 0]
  // From the end and in growing steps, so that a filter seldom has to go through the whole file.
  for (let step = options.orderBy ? start : 1; start > 0 && count < limit; step *= 2) {
    const rowGroups = groups.slice(Math.max(0, start - step), start)
    count += await file.count({ filter, rowGroups, signal })
    start -= rowGroups.length
  }
  return { ...options, rowGroups: groups.slice(start), offset: Math.max(0, count - limit) }
}
