import { rejectValue } from '../../base/check.js'
import { ParquetError } from '../../base/error.js'
import { formatType } from '../../values/types.js'
import { type Column, countListsOfCoordinates } from '../footer/columns.js'
import type { Test } from './expression.js'

const NONE = [Number.NaN, 0, 0, 0]
const EDGES = { planar: 0, spherical: 1, ellipsoidal: 2 }
/** Native coordinates of an unknown type are taken as lines, so that all of them count. */
const LINE_STRING = 1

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
  const {
    bbox = NONE,
    covering = NONE,
    types = [],
    edges = 'planar',
    native = LINE_STRING,
  } = column.geometry ?? {}
  // `BoxPredicate::decode` in src/geometry/bbox.rs reads these.
  const numbers = [
    ...query,
    ...bbox,
    ...covering,
    types.reduce((bits, index) => bits | (1 << index), 0),
    EDGES[edges === 'planar' || edges === 'spherical' ? edges : 'ellipsoidal'],
    native,
  ]
  return { kind: 'test', column, predicate: { kind: 'box', numbers } }
}
