// head, tail, cat and convert.

import type { ParquetFile, ReadOptions } from '../../base/types.js'
import type { Dataset } from '../../dataset/types.js'
import { type ColumnBatch, scanColumns } from '../../rows/scan.js'
import { TEXT_FORMS } from '../../values/format-cell.js'
import type { Format } from '../arguments.js'
import { csv } from '../formats/csv.js'
import type { FormulaGuard } from '../formats/formula-guard.js'
import { featureCollection, selectFeatures } from '../formats/geojson.js'
import { jsonLines } from '../formats/jsonl.js'
import type { LineFormat } from '../formats/lines.js'
import { table } from '../formats/table.js'
import { vertical } from '../formats/vertical.js'
import type { Chunk } from '../output/destination.js'

/** What a pipe holds. */
const CHUNK_LENGTH = 64 * 1024
/** Few enough for their values to die young, which spares the garbage collector a copy. */
const BATCH_ROWS = 1024
/** A dictionary's entries are copied into every row, so a small batch can make many bytes. */
const GROUP_BYTES = 16 * 2 ** 20
/** A table's widths are settled after so many rows or batches, so that it can stream. */
const SAMPLE = { rows: 100, batches: 16 }

export async function* formatRows(
  file: ParquetFile | Dataset,
  options: ReadOptions,
  format: Format,
  guard: FormulaGuard | undefined,
  room: number | undefined,
): AsyncGenerator<Chunk> {
  if (format === 'arrow') return yield* file.stream(options)

  const batchSize = format === 'csv' ? undefined : BATCH_ROWS
  const features = format === 'geojson' ? selectFeatures(file.schema, options) : undefined
  const selected = features?.columns ?? options.columns
  const batches = scanColumns(file, { ...options, columns: selected, batchSize }, TEXT_FORMS)
  const first = (await batches.next()).value as ColumnBatch
  const columns = first.fields
  if (format === 'csv')
    return yield* csv(columns, prepend(first, batches), guard, room !== undefined)
  const groups = groupRows(prepend(first, batches))
  if (features) return yield* writeLines(featureCollection(columns, features.geometry), [], groups)
  if (format === 'jsonl') return yield* writeLines(jsonLines(columns), [], groups)
  if (format === 'vertical') return yield* writeLines(vertical(columns), [], groups)
  const sample = await takeSample(groups)
  return yield* writeLines(table(columns, sample, room), sample, groups)
}

/** Each row is an array in column order. */
async function* groupRows(batches: AsyncIterable<ColumnBatch>): AsyncGenerator<unknown[][]> {
  for await (const { readers, length, budget } of batches) {
    for (let index = 0; index < length; ) {
      const rows: unknown[][] = []
      for (budget.spent = 0; index < length && budget.spent < GROUP_BYTES; index++) {
        rows.push(readers.map((read) => read(index)))
      }
      yield rows
    }
  }
}

async function takeSample(groups: AsyncIterator<unknown[][]>): Promise<unknown[][]> {
  const sample: unknown[][] = []
  for (let count = 0; count < SAMPLE.batches && sample.length < SAMPLE.rows; count++) {
    const { done, value } = await groups.next()
    if (done) break
    sample.push(...value)
  }
  return sample
}

async function* writeLines(
  format: LineFormat,
  first: unknown[][],
  rest: AsyncIterable<unknown[][]>,
): AsyncGenerator<string> {
  let text = format.header
  for await (const rows of prepend(first, rest)) {
    for (const row of rows) {
      text += format.line(row)
      if (text.length < CHUNK_LENGTH) continue
      yield text
      text = ''
    }
    // The next rows may be a long time coming.
    if (rows.length === 0 || text === '') continue
    yield text
    text = ''
  }
  if (text + format.footer !== '') yield text + format.footer
}

async function* prepend<Item>(first: Item, rest: AsyncIterable<Item>): AsyncGenerator<Item> {
  yield first
  yield* rest
}
