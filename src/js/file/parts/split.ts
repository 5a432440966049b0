// Cuts the read of one file into ranges of rows, whose results, in order, make up its own. With row
// groups of 100,000 rows, `offset: 150_000, limit: 100_000` becomes row group 1 with
// `offset: 50_000, limit: 50_000` and row group 2 with `offset: 0, limit: 50_000`.

import type { Metadata } from '../../base/types.js'
import type { Slice } from './part.js'
import { PART_CREDIT } from './queue.js'

/** Each part has a fixed cost, so small row groups go together until they reach one of these. */
const PART_ROWS = 65_536
const PART_BYTES = 4 * 2 ** 20
/** The least output for which a cut pays: a part reads again the dictionaries and its first pages. */
const LEAST_CUT_BYTES = 2 * 2 ** 20
const MOST_CUTS = 1024
/** Batches of `batchSize` rows that would be larger than this end early, by their bytes. */
const LARGEST_BATCH_BYTES = 16 * 2 ** 20

/** The slice counts the rows of its row groups, before any filter. */
export interface RowRange extends Slice {
  rowGroups: number[]
}

/** Ranges of whole row groups, but for the read's own ends. Aims for at least `concurrency`. */
export function splitByRowGroups(
  { rowGroups, offset, limit }: RowRange,
  groups: Metadata['rowGroups'],
  concurrency: number,
): RowRange[] {
  const partRows = Math.min(PART_ROWS, sumRows(rowGroups, groups) / concurrency)
  const ranges: RowRange[] = []
  let current: RowRange | undefined
  let bytes = 0
  for (const index of rowGroups) {
    const { numRows = 0, compressedSize = 0 } = groups[index] ?? {}
    const skipped = Math.min(offset, numRows)
    const taken = Math.min(limit, numRows - skipped)
    offset -= skipped
    limit -= taken
    if (taken === 0) continue
    // A large row group stays alone, so that it can be cut.
    if (!current || taken >= partRows) {
      current = { rowGroups: [], offset: skipped, limit: 0 }
      ranges.push(current)
      bytes = 0
    }
    current.rowGroups.push(index)
    current.limit += taken
    bytes += compressedSize
    if (current.limit >= partRows || bytes >= PART_BYTES) current = undefined
  }
  return ranges
}

/**
 * Cuts a range within one row group into `shares` ranges, or a multiple of that: a part whose output
 * exceeds its credit would wait for those before it. `rowBytes` is an estimate of the output.
 */
export function splitByRows(
  range: RowRange,
  { shares, rowBytes, batchSize }: { shares: number; rowBytes: number; batchSize: number },
): RowRange[] {
  const bytes = range.limit * rowBytes
  const count = Math.min(
    shares * Math.ceil(bytes / (shares * PART_CREDIT)),
    Math.floor(bytes / LEAST_CUT_BYTES),
    // The sizes are only claims.
    MOST_CUTS,
  )
  // Cuts fall where one scan would end a batch too, so that they add no short batches.
  const step = batchSize * rowBytes <= LARGEST_BATCH_BYTES ? batchSize : 1
  const ranges: RowRange[] = []
  for (let part = 1, start = 0; start < range.limit; part++) {
    const cut = Math.round((part * range.limit) / count / step) * step
    const end = part >= count ? range.limit : Math.min(cut, range.limit)
    if (end > start) ranges.push({ ...range, offset: range.offset + start, limit: end - start })
    start = end
  }
  return ranges
}

export function sumRows(rowGroups: number[], groups: Metadata['rowGroups']): number {
  return rowGroups.reduce((sum, index) => sum + (groups[index]?.numRows ?? 0), 0)
}
