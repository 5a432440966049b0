import type { OpenOptions, ParquetFile, Source } from '../base/types.js'
import { failToLoad } from '../engine/failure.js'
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
  if (isByColumn) options.batchSize ??= COLUMN_BATCH_SIZE
  if (isOpenFile(source)) return yield* scanColumns(source, options, { isByColumn })
  const file = await openSource(source, pickOpenOptions(options))
  try {
    return yield* scanColumns(file, options, { isByColumn })
  } finally {
    file.close()
  }
}

/** Imports the main entry only now, so that a page with files from the slim one never loads it. */
async function openSource(source: Source, options: OpenOptions): Promise<ParquetFile> {
  // A Node stream that fails during the import would end the process. Reading it reports the error.
  const stream = source as { on?(name: string, listener: () => void): void } | null
  stream?.on?.('error', () => {})
  let open: (source: Source, options: OpenOptions) => Promise<ParquetFile>
  try {
    // In this form, a bundler leaves out the entry's other exports.
    open = (await import('../entries/index.js')).openParquet
  } catch (cause) {
    failToLoad(cause)
  }
  return open(source, options)
}

/** By its shape, so that a dataset and a wrapper count too. */
function isOpenFile(source: unknown): source is Readable {
  return typeof (source as Partial<Readable> | null | undefined)?.batches === 'function'
}
