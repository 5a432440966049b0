// The two results that hold no rows.

import { throwIfAborted } from '../../base/abort.js'
import type { CountOptions, Plan, ReadOptions } from '../../base/types.js'
import type { WasmReadOptions } from '../../engine/bindings.js'
import { mergeRanges } from '../../source/ranges.js'
import { type FileContext, type ReadControls, startScan, startTranslated } from '../scan/start.js'
import { LARGEST_BATCH_SIZE, translateOptions } from '../scan/translate.js'

/** A read of no columns decodes only what its filter needs. */
export async function countRows(context: FileContext, options: CountOptions): Promise<number> {
  let count = 0
  await startScan(
    context,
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

export async function explainRead(context: FileContext, options: ReadOptions): Promise<Plan> {
  throwIfAborted(options.signal)
  return explainTranslated(context, translateOptions(context.footer, options), options)
}

/** Always on this thread: it reads only indexes, which then stay in the file's cache. */
export async function explainTranslated(
  context: FileContext,
  translated: WasmReadOptions,
  { signal }: ReadControls,
): Promise<Plan> {
  let plan: Plan = { ranges: [], rowGroups: [] }
  await startTranslated(
    context,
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
      { length: context.footer.rowGroupCount() },
      (_, index) => chosen.get(index) ?? { index, prunedBy: 'rowGroups', candidateRows: 0 },
    ),
  }
}
