import type { ParquetFile, Source } from '../base/types.js'
import { RowIterator } from '../rows/iterator.js'
import type { RowOptions } from '../rows/options.js'
import { scanRows } from '../rows/source.js'
import type { Row } from '../values/decode/objects.js'

export type { Row, RowOptions }

/** Reads a Parquet file, or one that is already open, as an array of plain objects. */
export async function readRows(source: Source | ParquetFile, options?: RowOptions): Promise<Row[]> {
  const rows: Row[] = []
  for await (const { length, readRow } of scanRows(source, options, true)) {
    for (let index = 0; index < length; index++) rows.push(readRow(index))
  }
  return rows
}

/** `readRows`, one object at a time. Leaving the loop early ends the read. */
export function iterateRows(
  source: Source | ParquetFile,
  options?: RowOptions,
): AsyncIterableIterator<Row> {
  return new RowIterator(scanRows(source, options, false))
}
