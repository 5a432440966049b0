// Judges a filter by what is known of a file before it is opened.

import { quote } from '../../base/describe.js'
import type { Literal } from '../../base/types.js'
import type { Predicate } from '../../file/filter/expression.js'
import { literalConverter } from '../../file/filter/literal.js'
import { createMatcher } from '../../file/filter/matcher.js'
import {
  floatToScalar,
  NAN,
  nanosecondsPerStep,
  type Scalar,
  scalarToFloat,
  successor,
} from '../../file/filter/scalar.js'
import { type Column, findAmong } from '../../file/footer/columns.js'
import { NANOSECONDS } from '../../values/units.js'
import { scalarToBytes } from '../arrow/cast.js'
import type { DataFile } from '../files/data-file.js'
import type { Schema } from '../schema/fields.js'
import type { Bounds } from '../types.js'
import { partitionPoint } from '../work.js'
import { type Condition, type Residual, reduce } from './compile.js'

type PrunedFile =
  | { filter: false; prunedBy: 'empty' | 'partition' | 'bounds' }
  | { filter: Exclude<Residual, false>; prunedBy?: undefined }

/** Partition values are facts, so they count even without `pruning`. */
export function pruneFile(
  whole: Residual,
  file: DataFile,
  schema: Schema,
  pruning = true,
): PrunedFile {
  // A claim of no rows at all is checked, as any other count is when its file is read.
  if (file.deletedRows.length === file.numRows && file.numRows > 0)
    return { filter: false, prunedBy: 'empty' }
  const left = reduce(whole, (condition) => {
    const value = findConstant(condition.column, file, schema)
    return value === undefined ? condition : testValue(condition, value)
  })
  if (!left) return { filter: false, prunedBy: 'partition' }
  const filter =
    pruning && file.bounds
      ? reduce(left, (condition) => mayMatch(condition, file, schema) && condition)
      : left
  return filter ? { filter } : { filter: false, prunedBy: 'bounds' }
}

/** The value of all the file's rows, if the column is a partition key and the file has none of its own. */
export function findConstant(
  column: Pick<Column, 'id' | 'name'>,
  file: DataFile,
  { keys, fields }: Schema,
): Scalar | null | undefined {
  const firstKey = fields[fields.length - keys.size]
  if (!firstKey || column.id < firstKey.id) return undefined
  const value = file.partition.get(column.name)
  return value === undefined && !keys.get(column.name) ? null : value
}

export function testValue(condition: Condition, value: Scalar | null): boolean {
  if (condition.kind === 'any') return false
  const { predicate, matchesNull = false } = condition
  return value === null ? matchesNull : holds(predicate, value) !== Boolean(predicate.isNegated)
}

function holds(predicate: Predicate, value: Scalar): boolean {
  if (predicate.kind === 'intervals') return countUpTo(predicate.endpoints, value) % 2 === 1
  if (predicate.kind === 'contains') return (value as string).includes(predicate.bytes)
  if (predicate.kind !== 'pattern') return false
  const [bytes, matches] = [scalarToBytes(value as string), new Uint8Array(1)]
  createMatcher([predicate.pattern]).test(0, bytes, Uint32Array.of(0, bytes.length), matches)
  return matches[0] === 1
}

function countUpTo(endpoints: Scalar[], value: Scalar): number {
  return partitionPoint(endpoints, (endpoint) => endpoint <= value)
}

function mayMatch(condition: Condition, file: DataFile, schema: Schema): boolean {
  const { column } = condition
  const found = condition.kind === 'test' && findBounds(column, file, schema)
  if (!found) return true
  const { predicate, matchesNull = false } = condition
  const { start, end, nullCount } = found
  if (matchesNull && nullCount !== 0) return true
  if (nullCount !== undefined && nullCount === file.numRows) return false
  if (predicate.kind !== 'intervals') return true
  // Bounds leave NaN out.
  if (column.dataType.kind === 'float' && testValue(condition, NAN)) return true
  const below = start === undefined ? 0 : countUpTo(predicate.endpoints, start)
  const next = predicate.endpoints[below]
  const startsInside = (below % 2 === 1) !== predicate.isNegated
  return startsInside || (next !== undefined && (end === undefined || next < end))
}

/** A column's values lie from `start` up to, and not including, `end`. */
export function findBounds(
  column: Column,
  file: DataFile,
  { columns }: Schema,
):
  | { start: Scalar | undefined; end: Scalar | undefined; nullCount: number | undefined }
  | undefined {
  for (const [path, bounds] of file.bounds ?? []) {
    if (!path.endsWith(column.name) || findAmong(columns.roots, path)[0] !== column) continue
    const convert = (side: keyof Bounds, literal: Literal | undefined): Scalar | undefined => {
      if (literal == null) return undefined
      const name = (): string =>
        `The ${side} of ${quote(path)} in the bounds of ${quote(file.path)}`
      const position = literalConverter(column)(literal, name) ?? undefined
      return typeof position === 'object' ? position.below - 1n : position
    }
    const [min, max] = [convert('min', bounds.min), convert('max', bounds.max)]
    if (min !== undefined && max !== undefined && min > max) return undefined
    return {
      start:
        column.dataType.kind === 'float' && min !== undefined
          ? roundOut(min as bigint, Math.min)
          : min,
      end: max === undefined ? undefined : findEnd(max, column),
      nullCount: bounds.nullCount,
    }
  }
  return undefined
}

/** Delta Lake cuts a greatest string short, and rounds a greatest timestamp down to its millisecond. */
function findEnd(max: Scalar, column: Column): Scalar {
  const type = column.dataType
  // No byte is as high as this.
  if (typeof max === 'string') return `${max}\u0100`
  if (type.kind === 'float') return successor(roundOut(max, Math.max))
  const steps =
    type.kind === 'timestamp' ? NANOSECONDS.ms / nanosecondsPerStep(column, type.unit) : 1n
  return max + (steps || 1n)
}

/** A bound of 0.1 may stand for a float32 that has been widened, which is a little more. */
function roundOut(bound: bigint, choose: (...values: number[]) => number): bigint {
  const value = scalarToFloat(bound)
  return floatToScalar(choose(value, Math.fround(value)))
}
