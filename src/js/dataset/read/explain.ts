import { onAbort, throwIfAborted } from '../../base/abort.js'
import type { Plan } from '../../base/types.js'
import { ALL_ROWS, type Slice } from '../../file/parts/part.js'
import type { FileContext } from '../../file/scan/start.js'
import { startPart } from '../../file/scan/start.js'
import { completePlan, takePlan } from '../../file/sinks/summaries.js'
import { inFile } from '../files/data-file.js'
import { pruneFile } from '../filter/prune.js'
import type { DatasetPlan, DatasetReadOptions } from '../types.js'
import { finishWork } from '../work.js'
import type { DatasetContext, Reading, Selection } from './context.js'
import { planFileRead } from './file-read.js'
import { createQuery, type Query } from './query.js'
import { countSelected, locateTake, selectFiles, skipBySlice, slicePositions } from './select.js'

export async function explainRead(
  dataset: DatasetContext,
  options: DatasetReadOptions,
): Promise<DatasetPlan> {
  throwIfAborted(options.signal)
  // It also ends the requests that are still under way after a failure.
  const ending = new AbortController()
  const unsubscribe = onAbort(options.signal, () => ending.abort(options.signal?.reason))
  try {
    const reading = { dataset, signal: ending.signal, traffic: { bytes: 0, requests: 0 } }
    return await explainQuery(
      reading,
      await finishWork(createQuery(dataset.schema, options), ending.signal),
    )
  } finally {
    unsubscribe()
    ending.abort()
  }
}

async function explainQuery(reading: Reading, query: Query): Promise<DatasetPlan> {
  const { dataset, signal } = reading
  const { files, schema, openFiles } = dataset
  const { filter, keys, options } = query
  let taken = await locateTake(reading, query)
  // Under a sort, or a filter on the rows' values, nothing tells which rows the slice has.
  let slice = keys.length > 0 ? ALL_ROWS : query.slice
  if (taken && filter === true) taken = slicePositions(taken, slice)
  const selections = await finishWork(selectFiles(dataset, filter, options.pruning, taken), signal)
  if (taken || selections.some((it) => it.filter !== true)) slice = ALL_ROWS
  const { kept, slice: left, isExact } = skipBySlice(selections, slice)

  const plans = new Map<number, Plan | string>()
  const firstKept = kept[0]?.file.index ?? (slice.limit > 0 ? files.length : 0)
  for (const { file } of selections)
    plans.set(file.index, file.index < firstKept ? 'offset' : 'limit')
  /** The look-ups of several files run at once. */
  const running: Promise<unknown>[] = []
  let at = 0
  for await (const [file, context] of openFiles.openInOrder(
    kept.map(({ file }) => file),
    reading,
    !isExact,
  )) {
    const selection = kept[at++] as Selection
    const explained = explainFile(reading, query, selection, context, { ...left }).then((plan) =>
      plans.set(file.index, plan),
    )
    explained.catch(() => {})
    if (running.push(explained) > openFiles.countAhead()) await running.shift()
    const rows = countSelected(selection) ?? 0
    const skipped = Math.min(left.offset, rows)
    left.offset -= skipped
    left.limit -= Math.min(left.limit, rows - skipped)
    if (left.limit === 0) break
  }
  for (const explained of running) await explained

  const whole: DatasetPlan = { files: [], rowGroups: [], ranges: [] }
  for (const file of files) {
    const { index, path } = file
    const plan =
      plans.get(index) ?? pruneFile(filter, file, schema, options.pruning).prunedBy ?? 'take'
    if (typeof plan === 'string') {
      whole.files.push({ path, prunedBy: plan, candidateRows: 0 })
      continue
    }
    const candidateRows = plan.rowGroups.reduce((sum, group) => sum + group.candidateRows, 0)
    whole.files.push({
      path,
      ...(candidateRows === 0 && { prunedBy: findReason(plan) }),
      candidateRows,
    })
    for (const group of plan.rowGroups) whole.rowGroups.push({ file: path, ...group })
    for (const range of plan.ranges) whole.ranges.push({ file: path, ...range })
  }
  return whole
}

/** Its plan, or why it has none. Deleted rows are candidates too. */
async function explainFile(
  { dataset, signal }: Reading,
  query: Query,
  selection: Selection,
  context: FileContext,
  slice: Slice,
): Promise<Plan | string> {
  const { file, rows: take } = selection
  if (countSelected({ file, filter: true }) === 0) return 'empty'
  try {
    const projection = { ...query, order: { keys: query.keys, limit: ALL_ROWS.limit } }
    const read = await finishWork(
      planFileRead(dataset.schema, projection, selection, context, 0),
      signal,
    )
    if (!read) return 'schema'
    const options = { ...read.options, ...(file.deletedRows.length > 0 ? ALL_ROWS : slice), take }
    return completePlan(
      await takePlan((sink) => startPart(context, options, signal, sink)),
      context.footer,
      take,
    )
  } catch (error) {
    throw inFile(error, file)
  }
}

/** Of the reasons for which its row groups were pruned, the one that took the most to find. */
function findReason({ rowGroups }: Plan): string {
  const reasons = rowGroups.map(({ prunedBy }) => prunedBy)
  const costly = ['pageIndex', 'dictionary', 'bloomFilter', 'statistics'].find((it) =>
    reasons.includes(it),
  )
  return costly ?? reasons.find((reason) => reason !== 'empty') ?? 'empty'
}
