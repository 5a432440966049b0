import type { ParquetFile, Source } from '../base/types.js'
import { checkRowOptions, pickOpenOptions } from './options.js'
import { type ColumnBatch, scanColumns } from './scan.js'

/** Longer than those of rows, since a column's loop does little for each value. */
const COLUMN_BATCH_SIZE = 65_536

/** Closes the file only if it opened it. `isByColumn`: whether values are kept by column. */
export async function* scanSource(
  source: Source | ParquetFile,
  given: unknown,
  isByColumn = false,
): AsyncGenerator<ColumnBatch, undefined> {
  const options = checkRowOptions(given, isOpenFile(source))
  if (isByColumn)
    options.batchSize ??= COLUMN_BATCH_SIZE
    // A Node stream that fails during the import would end the process. Reading it reports the error.
  ;(source as { on?(name: string, listener: () => void): void } | null)?.on?.('error', () => {})
  const file = isOpenFile(source)
    ? source
    : await (await import('../entries/index.js')).openParquet(source, pickOpenOptions(options))
  try {
    return yield* scanColumns(file, options, { isByColumn })
  } finally {
    if (file !== source) file.close()
  }
}

/** By its shape, so that a wrapper of a file counts too. */
function isOpenFile(source: unknown): source is ParquetFile {
  return typeof (source as Partial<ParquetFile> | null | undefined)?.batches === 'function'
}
