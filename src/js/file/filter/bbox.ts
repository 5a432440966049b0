import { rejectValue } from '../../base/check.js'
import { ParquetError } from '../../base/error.js'
import { formatType } from '../../values/types.js'
import { type Column, countListsOfCoordinates } from '../footer/columns.js'
import type { Test } from './expression.js'

/** A column that no metadata declares is taken by its shape, so a damaged `geo` only costs pruning. */
export function meetsBox(box: unknown, column: Column, name: string): Test {
  const isList = Array.isArray(box) || box instanceof Float64Array
  const query: number[] = isList ? [...box] : []
  const [, south = 0, , north = 0] = query
  if (
    query.length !== 4 ||
    query.some((it) => typeof it !== 'number' || Number.isNaN(it)) ||
    south > north
  )
    rejectValue(name, 'four numbers, [west, south, east, north], with south <= north', box)
  if (column.dataType.kind !== 'binary' && countListsOfCoordinates(column) === undefined) {
    throw new ParquetError(
      'INVALID_OPTION',
      `${name} needs a geometry column; found ${formatType(column.dataType)}. Use comparisons.`,
    )
  }
  return { kind: 'test', column, predicate: { kind: 'box', box: query } }
}
