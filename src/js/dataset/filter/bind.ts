// Turns a filter on the dataset's columns into one on a file's. If the dataset counts microseconds
// and the file milliseconds, "from 1,500 on" becomes "from 2 on".

import type { Work } from '../../base/clock.js'
import type { WasmReadOptions } from '../../engine/bindings.js'
import { encodeFilter } from '../../file/filter/encode.js'
import type { Normalized, Predicate } from '../../file/filter/expression.js'
import { intervals } from '../../file/filter/intervals.js'
import {
  divideUp,
  nanosecondsPerStep,
  type Scalar,
  scalarToFloat,
} from '../../file/filter/scalar.js'
import type { Column, ColumnTree } from '../../file/footer/columns.js'
import type { FindField } from '../schema/match.js'
import { scaleOf } from '../schema/widen.js'
import { type Residual, reduce, toExpression } from './compile.js'
import { testValue } from './prune.js'

/** Beyond every integer that a float holds without loss. */
const FAR = 2 ** 64

export function bindFilter(residual: Residual, find: FindField, own: ColumnTree): Residual {
  return reduce(residual, (condition) => {
    const field = find(condition.column.id)
    if (!field) return testValue(condition, null)
    const column = own.byId[field.id] as Column
    if (condition.kind === 'test')
      return {
        ...condition,
        column,
        predicate: bindPredicate(condition.predicate, condition.column, column),
      }
    return { ...condition, column, element: toExpression(bindFilter(condition.element, find, own)) }
  })
}

function bindPredicate(predicate: Predicate, wide: Column, narrow: Column): Predicate {
  const convert = predicate.kind === 'intervals' && chooseConversion(wide, narrow)
  if (!convert) return predicate
  const endpoints: Scalar[] = []
  for (const endpoint of predicate.endpoints) {
    const converted = convert(endpoint as bigint)
    // The interval between them holds none of the file's values.
    if (converted === endpoints.at(-1)) endpoints.pop()
    else endpoints.push(converted)
  }
  return intervals(endpoints, predicate.isNegated)
}

/** To the least scalar of `narrow` that is not below one of `wide`. Floats of all widths share theirs. */
function chooseConversion(wide: Column, narrow: Column): ((scalar: bigint) => bigint) | undefined {
  if (wide.dataType.kind === 'float' && narrow.dataType.kind === 'int') {
    return (scalar) => {
      const value = scalarToFloat(scalar)
      return BigInt(Math.ceil(value < FAR ? Math.max(value, -FAR) : FAR))
    }
  }
  const times = measureStep(wide) * 10n ** BigInt(scaleOf(narrow.dataType))
  const per = measureStep(narrow) * 10n ** BigInt(scaleOf(wide.dataType))
  return times === per ? undefined : (scalar) => divideUp(scalar * times, per)
}

function measureStep(column: Column): bigint {
  return 'unit' in column.dataType ? nanosecondsPerStep(column, column.dataType.unit) : 1n
}

type Encoded = Pick<WasmReadOptions, 'filter' | 'patterns' | 'hasBox'>

const lastEncoded = new WeakMap<object, { filter: Normalized; encoded: Encoded }>()

/** Most files of a read get the same filter as the one before, and a long `$in` is slow to encode. */
export function* encodeOnce(filter: Normalized, read: object): Work<Encoded> {
  const last = lastEncoded.get(read)
  if (last && areSame(last.filter, filter)) return last.encoded
  const encoded = yield* encodeFilter(filter)
  lastEncoded.set(read, { filter, encoded })
  return encoded
}

function areSame(left: Normalized, right: Normalized): boolean {
  if (left.kind === 'test' && right.kind === 'test')
    return (
      left.column.id === right.column.id &&
      left.predicate === right.predicate &&
      // That is encoded with the file's own box.
      left.predicate.kind !== 'box' &&
      left.matchesNull === right.matchesNull
    )
  if (left.kind === 'any' && right.kind === 'any')
    return (
      left.column.id === right.column.id &&
      left.isNegated === right.isNegated &&
      areSame(left.element, right.element)
    )
  if (left.kind !== right.kind || 'column' in left || 'column' in right) return false
  const { operands } = right
  return (
    left.operands.length === operands.length &&
    left.operands.every((it, at) => areSame(it, operands[at] as Normalized))
  )
}
