import type { Source } from '../base/types.js'
import { checkRowOptions, pickOpenOptions } from './options.js'
import { type ColumnBatch, type Readable, scanColumns } from './scan.js'

/** Longer than those of rows, since a column's loop does little for each value. */
const COLUMN_BATCH_SIZE = 65_536

/** Closes the file only if it opened it. `isByColumn`: whether values are kept by column. */
export async function* scanSource(
  source: Source | Readable,
  given: unknown,
  isByColumn = false,
): AsyncGenerator<ColumnBatch, undefined> {
  const options = checkRowOptions(given, isOpenFile(source))
  if (isByColumn)
    options.batchSize ??= COLUMN_BATCH_SIZE
    // A Node stream that fails during the import would end the process. Reading it reports the error.
  ;(source as { on?(name: string, listener: () => void): void } | null)?.on?.('error', () => {})
  if (isOpenFile(source)) return yield* scanColumns(source, options, { isByColumn })
  const file = await (await import('../entries/index.js')).openParquet(
    source,
    pickOpenOptions(options),
  )
  try {
    return yield* scanColumns(file, options, { isByColumn })
  } finally {
    file.close()
  }
}

/** By its shape, so that a dataset and a wrapper count too. */
function isOpenFile(source: unknown): source is Readable {
  return typeof (source as Partial<Readable> | null | undefined)?.batches === 'function'
}
