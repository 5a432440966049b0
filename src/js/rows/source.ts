import type { ParquetFile, Source } from '../base/types.js'
import type { Budget } from './budget.js'
import type { Reader } from './decoder.js'
import { objectAssembler, type Row } from './objects.js'
import { checkRowOptions, pickOpenOptions } from './options.js'
import { scanColumns } from './scan.js'

export interface RowBatch {
  length: number
  readRow: Reader<Row>
  budget: Budget
  signal: AbortSignal | undefined
}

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
    for await (const { columns, readers, length, bytes, budget } of scanColumns(file, options)) {
      if (!areKept) budget.spent = 0
      budget.spend(bytes)
      assemble ??= objectAssembler(columns.map(({ name }) => name))
      yield { length, readRow: assemble(readers, length), budget, signal: options.signal }
    }
  } finally {
    if (file !== source) file.close()
  }
  return undefined
}

/** By its shape, since each entry has a class of its own. */
function isOpenFile(source: unknown): source is ParquetFile {
  return typeof (source as Partial<ParquetFile> | null | undefined)?.batches === 'function'
}
