import type { ParquetFile, Source } from '../base/types.js'
import { type Budget, COST } from '../values/decode/budget.js'
import type { Reader } from '../values/decode/decoder.js'
import { objectAssembler, type Row } from '../values/decode/objects.js'
import { checkRowOptions, pickOpenOptions } from './options.js'
import { scanColumns } from './scan.js'

export interface RowBatch {
  length: number
  readRow: Reader<Row>
  budget: Budget
  signal: AbortSignal | undefined
}

/** A slot in the result, which is copied to an array half as long again when it is full. */
const KEPT_ROW_COST = 2.5 * COST.slot

/** Closes the file only if it opened it. `areKept`: whether the rows of all batches add up. */
export async function* scanRows(
  source: Source | ParquetFile,
  given: unknown,
  areKept: boolean,
): AsyncGenerator<RowBatch, undefined> {
  const options = checkRowOptions(given, isOpenFile(source))
  const file = isOpenFile(source)
    ? source
    : await (await import('../entries/index.js')).openParquet(source, pickOpenOptions(options))
  try {
    let assemble: ReturnType<typeof objectAssembler> | undefined
    for await (const { fields, readers, length, rowCost, budget } of scanColumns(file, options)) {
      if (areKept) budget.spend(length * (rowCost + KEPT_ROW_COST))
      assemble ??= objectAssembler(fields.map(({ name }) => name))
      yield { length, readRow: assemble(readers, length), budget, signal: options.signal }
    }
  } finally {
    if (file !== source) file.close()
  }
  return undefined
}

/** By its shape, so that a wrapper of a file counts too. */
function isOpenFile(source: unknown): source is ParquetFile {
  return typeof (source as Partial<ParquetFile> | null | undefined)?.batches === 'function'
}
