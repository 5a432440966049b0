// Rows as arrays of values, for the command line.

import type { ParquetFile } from '../base/types.js'
import { type Column, joinColumns } from './columns.js'
import type { Forms } from './decoder.js'
import { parseSchema } from './ipc/schema.js'
import { checkRowOptions, type RowOptions } from './options.js'
import { arrowOptions, scanColumns } from './scan.js'

/** A dictionary's entries are copied into every row, so a small batch can make many bytes. */
const GROUP_BYTES = 16 * 2 ** 20

/** The columns of a read in output order, even if it has no rows. */
export async function listColumns(file: ParquetFile, options?: RowOptions): Promise<Column[]> {
  const read = arrowOptions(checkRowOptions(options, true))
  const schema = await file.read({ ...read, offset: 0, limit: 0, onProgress: undefined })
  return joinColumns(parseSchema(schema), file)
}

/** Groups of rows, each row an array in column order. `forms` overrides `options.timestamp`. */
export async function* iterateValues(
  file: ParquetFile,
  options?: RowOptions,
  forms?: Forms,
): AsyncGenerator<unknown[][], undefined> {
  for await (const batch of scanColumns(file, checkRowOptions(options, true), forms)) {
    const { readers, length, budget } = batch
    budget.spent = 0
    budget.spend(batch.bytes)
    for (let index = 0; index < length; ) {
      const rows: unknown[][] = []
      budget.spent = 0
      for (; index < length && budget.spent < GROUP_BYTES; index++) {
        rows.push(readers.map((read) => read(index)))
      }
      yield rows
    }
  }
  return undefined
}
