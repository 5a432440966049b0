import type { SchemaField } from 'marquetry'
import { iterateRows } from 'marquetry/rows'
import { findColumns, rowKeys } from '../model/fields'
import { type Problem, toProblem } from '../model/problem'
import { giveWay } from './job'
import type { Selection } from './selection'
import { formatValue } from './values'

export type Cell = string | null

/** One column of a run of rows. */
export interface Block {
  cells: Cell[]
  problem?: Problem
}

export interface Window {
  offset: number
  limit: number
  /** Indexes into the schema. */
  columns: number[]
}

const PREVIEW_CHARACTERS = 160

/** A column that cannot be read does not take its neighbours with it. */
export async function readBlocks(
  selection: Selection,
  window: Window,
  signal: AbortSignal,
): Promise<Block[]> {
  try {
    const columns = await readCells(selection, window, signal, { limit: PREVIEW_CHARACTERS })
    return columns.map((cells) => ({ cells }))
  } catch (error) {
    signal.throwIfAborted()
    const problem = toProblem(error)
    if (window.columns.length === 1 || ['IO', 'FILE_CHANGED'].includes(problem.code)) {
      return window.columns.map(() => ({ cells: [], problem }))
    }
    const reads = window.columns.map((column) =>
      readBlocks(selection, { ...window, columns: [column] }, signal),
    )
    return (await Promise.all(reads)).flat()
  }
}

export async function readCells(
  selection: Selection,
  { offset, limit, columns }: Window,
  signal: AbortSignal,
  style: Parameters<typeof formatValue>[2],
): Promise<Cell[][]> {
  await giveWay(signal)
  const { schema } = selection.file
  const names = [...new Set(columns.map((column) => (schema[column] as SchemaField).name))]
  const read = findColumns(schema, names)
  const keys = rowKeys(read.map((column) => schema[column] as SchemaField))
  const outputs = columns.map((column) => ({
    field: schema[column] as SchemaField,
    key: keys[read.indexOf(column)] as string,
    cells: [] as Cell[],
  }))
  const options = { ...selection.locate(offset, limit), columns: names, signal }
  for await (const row of iterateRows(selection.file, { ...options, timestamp: 'bigint' })) {
    for (const { field, key, cells } of outputs) {
      cells.push(row[key] === null ? null : formatValue(row[key], field, style))
    }
  }
  return outputs.map(({ cells }) => cells)
}
