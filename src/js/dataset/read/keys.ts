// Sort keys as values that JavaScript compares, and as the filter for the rows that beat one.

import type { Normalized } from '../../file/filter/expression.js'
import { intervals } from '../../file/filter/intervals.js'
import { floatToScalar, NAN, type Scalar, successor } from '../../file/filter/scalar.js'
import type { Column } from '../../file/footer/columns.js'
import { NANOSECONDS } from '../../values/units.js'
import { isValid, type Vector } from '../../values/vectors.js'
import { numberReader, slotBytes } from '../arrow/numbers.js'
import { combine, type Residual } from '../filter/compile.js'
import type { DatasetField } from '../schema/fields.js'
import type { SortKey } from './query.js'

/** A number where that is exact, since it compares faster. Bytes are a Latin-1 string. */
export type KeyValue = number | bigint | string | null

export const DESCENDING = 2
const NULLS_FIRST = 1
/** The most arguments to pass in one call. */
const CHUNK_BYTES = 8192

export function compareKeys(left: KeyValue, right: KeyValue, flags: number): number {
  if (left === right) return 0
  if (left === null || right === null)
    return (left === null) === Boolean(flags & NULLS_FIRST) ? -1 : 1
  const order =
    left < right ? -1 : left > right ? 1 : Number(Number.isNaN(left)) - Number(Number.isNaN(right))
  return flags & DESCENDING ? -order : order
}

/** The indexes that lead from the top to a field. */
export function findPath(fields: DatasetField[], id: number): number[] | undefined {
  for (const [at, field] of fields.entries()) {
    const rest = field.id === id ? [] : findPath(field.children, id)
    if (rest) return [at, ...rest]
  }
  return undefined
}

export function keyReader(
  fields: DatasetField[],
  vectors: Vector[],
  [at = 0, ...rest]: number[],
): (row: number) => KeyValue {
  const [field, vector] = [fields[at] as DatasetField, vectors[at] as Vector]
  const read =
    rest.length > 0 ? keyReader(field.children, vector.children, rest) : leafReader(field, vector)
  return vector.validity ? (row) => (isValid(vector, row) ? read(row) : null) : read
}

function leafReader(
  { dataType: type }: DatasetField,
  { offsets, data }: Vector,
): (row: number) => KeyValue {
  const width = slotBytes(type)
  if (type.kind === 'fixedSizeBinary')
    return (row) => toLatin1(data.subarray(row * width, (row + 1) * width))
  if (offsets.length > 0) return (row) => toLatin1(data.subarray(offsets[row], offsets[row + 1]))
  const read = numberReader(type, data)
  return (row) => {
    const value = read(row)
    return Number.isSafeInteger(Number(value)) ? Number(value) : value
  }
}

function toLatin1(bytes: Uint8Array): string {
  if (bytes.length <= CHUNK_BYTES) return Reflect.apply(String.fromCharCode, undefined, bytes)
  let text = ''
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    text += toLatin1(bytes.subarray(at, at + CHUNK_BYTES))
  return text
}

/** For the rows that sort before one with these values. `tiesWin`: whether equal rows do. */
export function filterBetter(
  keys: SortKey[],
  values: KeyValue[],
  int96: 'us' | 'ns',
  tiesWin: boolean,
): Residual {
  return keys.reduceRight((rest: Residual, { column, flags }, at) => {
    const test = (endpoints: Scalar[], isNegated: boolean, matchesNull: boolean): Normalized => ({
      kind: 'test',
      column,
      predicate: intervals(endpoints, isNegated),
      matchesNull,
    })
    const nullsFirst = Boolean(flags & NULLS_FIRST)
    const value = values[at] ?? null
    const equal = value === null ? [] : findEqual(value, column, int96)
    // Above NaN there is nothing.
    const better =
      value === null
        ? test([], !nullsFirst, false)
        : flags & DESCENDING
          ? test(equal.slice(1), false, nullsFirst)
          : test(equal.slice(0, 1), true, nullsFirst)
    return combine('or', [better, combine('and', [test(equal, false, value === null), rest])])
  }, tiesWin)
}

/** The endpoints of the scalars that are read as this value. */
function findEqual(value: NonNullable<KeyValue>, column: Column, int96: 'us' | 'ns'): Scalar[] {
  if (Number.isNaN(value)) return [NAN]
  if (column.physicalType === 'INT96')
    return [0n, 1n].map((next) => (BigInt(value) + next) * NANOSECONDS[int96])
  const isFloat = column.dataType.kind === 'float'
  const scalar =
    typeof value === 'string' ? value : isFloat ? floatToScalar(value as number) : BigInt(value)
  return [scalar, successor(scalar)]
}
