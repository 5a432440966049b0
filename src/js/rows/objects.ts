import type { Source } from '../base/types.js'
import { type Budget, COST, costOfObject } from '../values/decode/budget.js'
import type { Reader } from '../values/decode/decoder.js'
import { objectAssembler } from '../values/decode/objects.js'
import type { Row } from '../values/shapes.js'
import type { Readable } from './scan.js'
import { scanSource } from './source.js'

export interface RowBatch {
  length: number
  readRow: Reader<Row>
  budget: Budget
  signal: AbortSignal | undefined
}

/** A slot in the result, which is copied to an array half as long again when it is full. */
const KEPT_ROW_COST = 2.5 * COST.slot

/** `areKept`: whether the rows of all batches add up. */
export async function* scanRows(
  source: Source | Readable,
  given: unknown,
  areKept: boolean,
): AsyncGenerator<RowBatch, undefined> {
  let assemble: ReturnType<typeof objectAssembler> | undefined
  for await (const batch of scanSource(source, given)) {
    const { fields, vectors, readers, length, context, budget, signal } = batch
    if (length === 0) continue
    if (areKept) budget.spend(length * (costOfObject(fields, vectors, context) + KEPT_ROW_COST))
    assemble ??= objectAssembler(fields.map(({ name }) => name))
    yield { length, readRow: assemble(readers, length), budget, signal }
  }
  return undefined
}
