// The two results that hold no rows.

import type { CountOptions, Plan, ReadOptions } from '../../base/types.js'
import { mergeRanges } from '../../source/ranges.js'
import type { Footer } from '../footer/footer.js'
import type { Driver } from '../scan/driver.js'
import { encodeOrder } from '../scan/order.js'
import type { Sink } from '../scan/sink.js'
import { type FileContext, startScan } from '../scan/start.js'
import { LARGEST_BATCH_SIZE } from '../scan/translate.js'

/** A read of no columns decodes only what its filter needs. */
export async function countRows(context: FileContext, options: CountOptions): Promise<number> {
  // Neither the order nor the rows' numbers change their count.
  encodeOrder(options.orderBy ?? [], context.footer)
  const unordered = { ...options, orderBy: undefined, rowNumber: undefined }
  let count = 0
  await startScan(
    context,
    { ...unordered, columns: [], batchSize: LARGEST_BATCH_SIZE },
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
  const plan = await takePlan((sink) =>
    startScan(context, { ...options, onProgress: undefined }, sink),
  )
  return completePlan(plan, context.footer, options.take)
}

/** With every row group, and its ranges in order. */
export function completePlan(plan: Plan, footer: Footer, take: unknown): Plan {
  const prunedBy = take ? 'take' : 'rowGroups'
  const chosen = new Map(plan.rowGroups.map((group) => [group.index, group]))
  return {
    ranges: mergeRanges(plan.ranges, (before, next) => before.end === next.start),
    rowGroups: Array.from(
      { length: footer.rowGroupCount() },
      (_, index) => chosen.get(index) ?? { index, prunedBy, candidateRows: 0 },
    ),
  }
}

/** It lists only the chosen row groups, and its ranges are in no order. */
export async function takePlan(start: (sink: Sink) => Driver): Promise<Plan> {
  let plan: Plan = { ranges: [], rowGroups: [] }
  await start({
    kind: 'plan',
    end(scan) {
      plan = scan.explanation()
    },
  }).finish()
  return plan
}
