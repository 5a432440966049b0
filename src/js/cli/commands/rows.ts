// head, cat and convert.

import type { ParquetFile, ReadOptions } from '../../base/types.js'
import { iterateValues, listColumns } from '../../rows/values.js'
import type { Request } from '../arguments.js'
import { csv } from '../formats/csv.js'
import { jsonLines } from '../formats/jsonl.js'
import type { LineFormat } from '../formats/lines.js'
import { table } from '../formats/table.js'
import type { Chunk } from '../output/destination.js'
import { FORMS } from '../values/forms.js'

/** What a pipe holds. */
const CHUNK_LENGTH = 64 * 1024
/** Few enough for their values to die young, which spares the garbage collector a copy. */
const BATCH_ROWS = 1024
/** A table's widths are settled after so many rows or batches, so that it can stream. */
const SAMPLE = { rows: 100, batches: 16 }

export async function* formatRows(
  file: ParquetFile,
  options: ReadOptions,
  request: Request,
  room: number | undefined,
): AsyncGenerator<Chunk> {
  if (request.format === 'arrow') return yield* file.stream(options)

  const columns = await listColumns(file, options)
  const groups = iterateValues(file, { ...options, batchSize: BATCH_ROWS }, FORMS)
  if (request.format === 'jsonl') return yield* writeLines(jsonLines(columns), [], groups)
  if (request.format === 'csv')
    return yield* writeLines(csv(columns, request.guardsFormulas, room !== undefined), [], groups)
  const sample = await takeSample(groups)
  return yield* writeLines(table(columns, sample, room), sample, groups)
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
