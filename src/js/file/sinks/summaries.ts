// The two results that hold no rows.

import { throwIfAborted } from '../../base/abort.js'
import type { CountOptions, Plan, ReadOptions } from '../../base/types.js'
import type { WasmReadOptions } from '../../engine/bindings.js'
import { mergeRanges } from '../../source/ranges.js'
import { startScan, startTranslated, type Table, type Watchers } from '../scan/start.js'
import { LARGEST_BATCH_SIZE, translateOptions } from '../scan/translate.js'

/** A read of no columns decodes only what its filter needs. */
export async function countRows(table: Table, options: CountOptions): Promise<number> {
  let count = 0
  await startScan(
    table,
    { ...options, columns: [], batchSize: LARGEST_BATCH_SIZE },
    {
      kind: 'batches',
      batch(_message, rows) {
        count += rows
      },
    },
  ).finish()
  return count
}

export async function explainRead(table: Table, options: ReadOptions): Promise<Plan> {
  throwIfAborted(options.signal)
  return explainTranslated(table, translateOptions(table.footer, options), options)
}

/** Always on this thread: it reads only indexes, which then stay in the file's cache. */
export async function explainTranslated(
  table: Table,
  translated: WasmReadOptions,
  { signal }: Watchers,
): Promise<Plan> {
  let plan: Plan = { ranges: [], rowGroups: [] }
  await startTranslated(
    table,
    translated,
    { signal },
    {
      kind: 'plan',
      end(scan) {
        plan = scan.explanation()
      },
    },
  ).finish()
  const chosen = new Map(plan.rowGroups.map((group) => [group.index, group]))
  return {
    ranges: mergeRanges(plan.ranges, (before, next) => before.end === next.start),
    rowGroups: Array.from(
      { length: table.footer.rowGroupCount() },
      (_, index) => chosen.get(index) ?? { index, prunedBy: 'rowGroups', candidateRows: 0 },
    ),
  }
}
