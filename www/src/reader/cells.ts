import { iterateRows } from 'marquetry/rows'
import { findColumns } from '../model/columns'
import { type Field, rowKeys } from '../model/fields'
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

/** A column that cannot be read does not take its neighbours with it, and nor does a value. */
export async function readBlocks(
  table: Table,
  window: Window,
  style: Style,
  signal: AbortSignal,
): Promise<Block[]> {
  const blocks = window.columns.map((): Block => ({ cells: [] }))
  try {
    await readCells(table, window, style, signal, blocks)
    return blocks
  } catch (error) {
    signal.throwIfAborted()
    const problem = table.explain(error)
    const { code, column, rowGroup } = Object(error)
    if (column === undefined || code === 'IO' || code === 'FILE_CHANGED')
      return blocks.map(({ cells }) => ({ cells, problem }))
    if (blocks.length > 1) {
      const reads = window.columns.map((column) =>
        readBlocks(table, { ...window, columns: [column] }, style, signal),
      )
      return (await Promise.all(reads)).flat()
    }
    const [{ cells }] = blocks as [Block]
    // The decoder names the row group of a bad page. Rows fail without one, at the value itself.
    const isOfValue = rowGroup === undefined && /^(CORRUPT|UNSUPPORTED|LIMIT)$/.test(code)
    if (!isOfValue) return [{ cells, problem }]
    const done = cells.push(problem)
    if (done >= window.limit) return blocks
    const rest = { ...window, offset: window.offset + done, limit: window.limit - done }
    const [after] = (await readBlocks(table, rest, style, signal)) as [Block]
    return [{ ...after, cells: [...cells, ...after.cells] }]
  }
}

async function readCells(
  table: Table,
  { query, offset, limit, columns }: Window,
  given: Style,
  signal: AbortSignal,
  blocks: Block[],
): Promise<void> {
  const selection = table.select(query.filter)
  const rows = await selection.locate(query.orderBy, offset, limit)
  await giveWay(signal)
  const fieldOf = (column: number): Field => table.schema[column] as Field
  const names = [...new Set(columns.map((column) => fieldOf(column).name))]
  const read = findColumns(table.schema, names)
  const keys = rowKeys(read.map(fieldOf))
  const style = { ...given, binary: query.binary }
  const options = { ...rows, ...ROW_FORMS, columns: names, signal }
  for await (const row of iterateRows(table.data, options)) {
    for (const [at, column] of columns.entries()) {
      const value = row[keys[read.indexOf(column)] as string]
      blocks[at]?.cells.push(value === null ? null : formatValue(value, fieldOf(column), style))
    }
  }
}
