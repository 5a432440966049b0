// Cuts a read into parts of whole row groups, whose results, in order, make up its own.
// With row groups of 100 rows, `offset: 150, limit: 100` becomes row group 1 with
// `offset: 50, limit: 50` and row group 2 with `offset: 0, limit: 50`.

import type { Metadata } from '../../base/types.js'
import type { WasmReadOptions } from '../../engine/bindings.js'

/** Each part has a fixed cost, so small row groups go together until they reach one of these. */
const PART_ROWS = 65_536
const PART_BYTES = 4 * 2 ** 20

type RowSlice = Pick<WasmReadOptions, 'offset' | 'limit'> & { rowGroups: number[] }

/** Aims for at least `concurrency` parts. */
export function splitRead(
  options: WasmReadOptions & { rowGroups: number[] },
  groups: Metadata['rowGroups'],
  { concurrency, mergesDictionaries }: { concurrency: number; mergesDictionaries: boolean },
): WasmReadOptions[] {
  let { offset, limit } = options
  // Only a single scan can merge dictionaries, or count a filter's matches across row groups.
  if (mergesDictionaries || (options.filter && (offset > 0 || Number.isFinite(limit))))
    return [options]

  const allRows = options.rowGroups.reduce((sum, index) => sum + (groups[index]?.numRows ?? 0), 0)
  const partRows = Math.min(PART_ROWS, allRows / concurrency)
  const slices: RowSlice[] = []
  let current: RowSlice | undefined
  let bytes = 0
  for (const index of options.rowGroups) {
    const { numRows = 0, compressedSize = 0 } = groups[index] ?? {}
    const skipped = Math.min(offset, numRows)
    const taken = Math.min(limit, numRows - skipped)
    offset -= skipped
    limit -= taken
    if (taken === 0) continue
    if (!current) {
      current = { rowGroups: [], offset: skipped, limit: 0 }
      slices.push(current)
      bytes = 0
    }
    current.rowGroups.push(index)
    current.limit += taken
    bytes += compressedSize
    if (current.limit >= partRows || bytes >= PART_BYTES) current = undefined
  }
  return slices.map((slice) => ({
    ...options,
    ...(options.filter ? { rowGroups: slice.rowGroups } : slice),
  }))
}
