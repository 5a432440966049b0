import type { ParquetFile, Source } from '../base/types.js'
import type { Dataset } from '../dataset/types.js'
import { scanTables } from '../rows/columns.js'
import { RowIterator } from '../rows/iterator.js'
import { scanRows } from '../rows/objects.js'
import type { RowOptions } from '../rows/options.js'
import type { Column, ColumnTable, Row } from '../values/shapes.js'

export type { Column, ColumnTable, Row, RowOptions }

type Input = Source | ParquetFile | Dataset

// The last overloads are what `ReturnType` sees, which would make `unknown` of a type parameter.

/** Reads a Parquet file, one that is already open, or a dataset as an array of plain objects. */
export function readRows<Shape = Row>(source: Input, options?: RowOptions): Promise<Shape[]>
export function readRows(source: Input, options?: RowOptions): Promise<Row[]>
export async function readRows(source: Input, options?: RowOptions): Promise<Row[]> {
  const rows: Row[] = []
  for await (const { length, readRow } of scanRows(source, options, true)) {
    for (let index = 0; index < length; index++) rows.push(readRow(index))
  }
  return rows
}

/** `readRows`, one object at a time. Leaving the loop early ends the read. */
export function iterateRows<Shape = Row>(
  source: Input,
  options?: RowOptions,
): AsyncIterableIterator<Shape>
export function iterateRows(source: Input, options?: RowOptions): AsyncIterableIterator<Row>
export function iterateRows(source: Input, options?: RowOptions): AsyncIterableIterator<Row> {
  return new RowIterator(scanRows(source, options, false))
}

/** The values of `readRows` as one array per column: a typed one for numbers without a null. */
export async function readColumns<Columns = Record<string, Column>>(
  source: Input,
  options?: RowOptions,
): Promise<ColumnTable<Columns>> {
  let whole: unknown
  for await (whole of scanTables(source, options, true));
  return whole as ColumnTable<Columns>
}

/** `readColumns`, one batch at a time. The arrays are the caller's to keep. */
export function iterateColumns<Columns = Record<string, Column>>(
  source: Input,
  options?: RowOptions,
): AsyncIterableIterator<ColumnTable<Columns>> {
  return scanTables(source, options, false) as AsyncIterableIterator<ColumnTable<Columns>>
}
