import type { ReadOptions } from 'marquetry'
import { iterateRows } from 'marquetry/rows'
import { findColumns } from '../model/columns'
import { type Field, holds, isEncoded, rowKeys } from '../model/fields'
import type { Problem } from '../model/problem'
import type { Query } from '../query/query'
import { formatValue, ROW_FORMS, type Style } from '../values/format'
import { giveWay } from './job'
import type { Table } from './table'

/** A problem is that of one value, such as a geometry that is not valid. */
export type Cell = string | null | Problem

/** One column of a run of rows. A problem is that of all the rows after its cells. */
export interface Block {
  cells: Cell[]
  problem?: Problem
}

export interface Window {
  query: Query
  offset: number
  limit: number
  /** Indexes into the schema. */
  columns: number[]
}

const VALUE_FAULTS = ['CORRUPT', 'UNSUPPORTED', 'LIMIT']
const COLUMN_FAULTS = [
  ...VALUE_FAULTS,
  'CHECKSUM',
  'ENCRYPTED',
  'DECRYPTION',
  'NO_AAD_PREFIX',
  'OUT_OF_RANGE',
  'SCHEMA_MISMATCH',
]

/** A column that cannot be read does not take its neighbours with it, and nor does a value. */
export async function readBlocks(
  table: Table,
  window: Window,
  style: Style,
  signal: AbortSignal,
): Promise<Block[]> {
  signal.throwIfAborted()
  const { query, columns, offset, limit } = window
  const rows = await table.select(query.filter).locate(query.orderBy, window, signal)
  const blocks = columns.map((): Block => ({ cells: [] }))
  try {
    await readCells(table, window, { ...rows, signal }, style, blocks)
    return blocks
  } catch (error) {
    signal.throwIfAborted()
    const problem = table.classify(error)
    const failed = blocks.map(({ cells }) => ({ cells, problem }))
    if (!COLUMN_FAULTS.includes(problem.code)) return failed
    const read = (part: Partial<Window>) => readBlocks(table, { ...window, ...part }, style, signal)
    if (columns.length > 1)
      return (await Promise.all(columns.map((column) => read({ columns: [column] })))).flat()
    // Only a Variant or a geometry can be invalid by itself. Halving the rows finds which are.
    const mayBeValue = holds(table.schema[columns[0] as number] as Field, isEncoded)
    if (!mayBeValue || !VALUE_FAULTS.includes(problem.code)) return failed
    if (limit === 1) return [{ cells: [problem] }]
    const half = limit >> 1
    const [before] = (await read({ limit: half })) as [Block]
    if (before.problem) return [before]
    const [after] = (await read({ offset: offset + half, limit: limit - half })) as [Block]
    return [{ ...after, cells: [...before.cells, ...after.cells] }]
  }
}

async function readCells(
  table: Table,
  { query, columns }: Window,
  rows: ReadOptions & { signal: AbortSignal },
  given: Style,
  blocks: Block[],
): Promise<void> {
  await giveWay(rows.signal)
  const fieldOf = (column: number): Field => table.schema[column] as Field
  const names = [...new Set(columns.map((column) => fieldOf(column).name))]
  const read = findColumns(table.schema, names)
  const keys = rowKeys(read.map(fieldOf))
  const style = { ...given, binary: query.binary }
  const options = { ...rows, ...ROW_FORMS, columns: names }
  for await (const row of iterateRows(table.data, options)) {
    for (const [at, column] of columns.entries()) {
      const value = row[keys[read.indexOf(column)] as string]
      blocks[at]?.cells.push(value === null ? null : formatValue(value, fieldOf(column), style))
    }
  }
}
