// A file's deleted rows. The others are its live rows, which are all that a dataset counts: if rows
// 1 and 2 are deleted, live row 1 is row 3 of the file.

import { rejectValue } from '../../base/check.js'
import type { Entry } from '../types.js'
import { partitionPoint } from '../work.js'

const NONE = new Float64Array()

/** Rising, and each once. */
export function checkDeletedRows({ deletedRows, numRows }: Entry, name: string): Float64Array {
  if (deletedRows === undefined) return NONE
  if (typeof deletedRows !== 'object' || !Number.isInteger(deletedRows?.length))
    rejectValue(name, 'an array or a typed array of row numbers', deletedRows)
  const rows = Float64Array.from(deletedRows, (given, at) => {
    const row = typeof given === 'bigint' ? Number(given) : given
    if (Number.isSafeInteger(row) && row >= 0 && row < (numRows ?? 2 ** 53)) return row
    return rejectValue(`${name}[${at}]`, 'the position of a row in the file, from 0', given)
  })
  return rows.sort().filter((row, at) => row !== rows[at - 1])
}

export function countLive(file: {
  numRows: number | undefined
  deletedRows: Float64Array
}): number | undefined {
  return file.numRows === undefined ? undefined : file.numRows - file.deletedRows.length
}

export function countDeletedBefore(deletedRows: Float64Array, row: number): number {
  return partitionPoint(deletedRows, (deleted) => deleted < row)
}

/** The position in the file of a live row. */
export function locateLive(deletedRows: Float64Array, live: number): number {
  return live + partitionPoint(deletedRows, (deleted, before) => deleted - before <= live)
}

/** The positions of the live rows from `start` up to `end`. */
export function listLive(deletedRows: Float64Array, start: number, end: number): Float64Array {
  let next = countDeletedBefore(deletedRows, start)
  const rows = new Float64Array(end - start - (countDeletedBefore(deletedRows, end) - next))
  for (let row = start, at = 0; row < end; row++) {
    if (deletedRows[next] === row) next++
    else rows[at++] = row
  }
  return rows
}
