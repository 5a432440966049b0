import type { Source } from '../base/types.js'
import { COST } from '../values/decode/budget.js'
import { distinctKeys } from '../values/decode/objects.js'
import type { ColumnTable } from '../values/shapes.js'
import type { Vector } from '../values/vectors.js'
import { ColumnBuilder } from './column.js'
import type { ColumnBatch, Readable } from './scan.js'
import { scanSource } from './source.js'

/** A row count is only a claim, so room is capped by multiples of sizes that are real. */
const TIMES_FILE = 256
const TIMES_SEEN = 16

/** Gives one table of all the rows if `isWhole`, and otherwise one for each batch. */
export async function* scanTables(
  source: Source | Readable,
  given: unknown,
  isWhole: boolean,
): AsyncGenerator<ColumnTable, undefined> {
  let builders: ColumnBuilder[] | undefined
  let keys: string[] = []
  let numRows = 0
  const take = (): ColumnTable => {
    const entries = builders?.map((builder, at) => [keys[at], builder.take()])
    const table = { numRows, columns: Object.fromEntries(entries ?? []) }
    numRows = 0
    return table
  }
  for await (const batch of scanSource(source, given, true)) {
    const { fields, vectors, readers, length, context } = batch
    if (!builders) keys = distinctKeys(fields.map(({ name }) => name))
    builders ??= fields.map((field) => new ColumnBuilder(field, context))
    if (length === 0) continue
    numRows += length
    const capacity = isWhole ? chooseCapacity(numRows, batch) : length
    for (const [at, read] of readers.entries())
      builders[at]?.append(vectors[at] as Vector, read, capacity)
    if (isWhole) continue
    context.budget.spent = 0
    yield take()
  }
  if (isWhole) yield take()
  return undefined
}

/** The final number of rows, where it is known and may be believed. */
function chooseCapacity(seen: number, batch: ColumnBatch): number {
  const { fractionDone, fileBytes, fields, budget } = batch
  const rowBytes = COST.slot * fields.length
  const claimed = fractionDone ? Math.round(seen / fractionDone) : 2 * seen
  const plausible = Math.max(TIMES_SEEN * seen, (TIMES_FILE * fileBytes) / rowBytes)
  const allowed = Math.max(2 * seen, budget.limit / rowBytes)
  return Math.max(seen, Math.floor(Math.min(claimed, plausible, allowed)))
}
