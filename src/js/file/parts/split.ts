import type { Metadata } from '../base/types.js'
import type { WasmReadOptions } from '../engine/bindings.js'

/** Small row groups go together up to one of these, since a job costs some messages. */
const JOB_ROWS = 65_536
const JOB_BYTES = 4 * 2 ** 20

type Share = Pick<WasmReadOptions, 'offset' | 'limit'> & { rowGroups: number[] }

/** Cuts a read of the `chosen` row groups into reads whose results, in order, make up its own. */
export function splitRead(
  options: WasmReadOptions,
  chosen: number[],
  groups: Metadata['rowGroups'],
  workers: number,
): WasmReadOptions[] {
  let { offset, limit } = options
  // Where a row group's matches start depends on the matches of all those before it.
  if (options.filter && (offset > 0 || Number.isFinite(limit)))
    return [{ ...options, rowGroups: chosen }]

  const allRows = chosen.reduce((sum, index) => sum + (groups[index]?.numRows ?? 0), 0)
  const jobRows = Math.min(JOB_ROWS, allRows / workers)
  const shares: Share[] = []
  let open: Share | undefined
  let bytes = 0
  for (const index of chosen) {
    const { numRows = 0, compressedSize = 0 } = groups[index] ?? {}
    const skipped = Math.min(offset, numRows)
    const taken = Math.min(limit, numRows - skipped)
    offset -= skipped
    limit -= taken
    if (taken === 0) continue
    if (!open) {
      open = { rowGroups: [], offset: skipped, limit: 0 }
      shares.push(open)
      bytes = 0
    }
    open.rowGroups.push(index)
    open.limit += taken
    bytes += compressedSize
    if (open.limit >= jobRows || bytes >= JOB_BYTES) open = undefined
  }
  return shares.map((share) => ({
    ...options,
    ...(options.filter ? { rowGroups: share.rowGroups } : share),
  }))
}
