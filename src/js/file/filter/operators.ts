// The operators that test the value of one column. Each gives a tree of tests.

import { rejectValue } from '../../base/check.js'
import { classOf } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { formatType } from '../../values/types.js'
import { type Column, isList } from '../footer/columns.js'
import { meetsBox } from './bbox.js'
import type { Expression, Predicate, Test } from './expression.js'
import { combineAll, intervals } from './intervals.js'
import { findSecondValue, fromBytes, literalConverter } from './literal.js'
import { NAN, type Scalar, successor } from './scalar.js'

/** `name` is the operand's place in the filter, and `condition` the object that holds it. */
export type ValueOperator = (
  operand: unknown,
  column: Column,
  name: string,
  condition: Record<string, unknown>,
) => Expression

/** A list of up to this many values merges with the column's other tests. Wasm sorts a longer one. */
const SHORT_LIST = 256

export const VALUE_OPERATORS: Record<string, ValueOperator> = {
  $eq: equals,
  $ne: (literal, column, name) => not(equals(literal, column, name)),
  $lt: comparing({ isBelow: true, orEqual: false }),
  $lte: comparing({ isBelow: true, orEqual: true }),
  $gt: comparing({ isBelow: false, orEqual: false }),
  $gte: comparing({ isBelow: false, orEqual: true }),
  $in: isAmong,
  $nin: (literals, column, name) => not(isAmong(literals, column, name)),
  $startsWith: startsWith,
  $contains: contains,
  $regex: matches,
  $bbox: meetsBox,
  $options(flags, _column, name, { $regex }) {
    if ($regex === undefined) rejectValue(name, 'left out, or stand beside $regex', flags)
    return { kind: 'and', operands: [] }
  },
}

export function not(operand: Expression): Expression {
  return { kind: 'not', operand }
}

function test(column: Column, predicate: Predicate): Test {
  return { kind: 'test', column, predicate }
}

export function equals(literal: unknown, column: Column, name: string): Test {
  if (literal === null) return { ...test(column, intervals([])), matchesNull: true }
  if (classOf(literal) === 'RegExp') rejectValue(name, 'a value, or { $regex: pattern }', literal)
  return equalsOneOf([literal], column, () => name)
}

function isAmong(literals: unknown, column: Column, name: string): Test {
  if (!Array.isArray(literals)) rejectValue(name, 'an array', literals)
  // A copy, since the caller may change the list while it is being worked on.
  return equalsOneOf(literals.slice(), column, (at) => `${name}[${at}]`)
}

function equalsOneOf(literals: unknown[], column: Column, name: (at: number) => string): Test {
  const convert = literalConverter(column)
  const length = literals.length * (column.dataType.kind === 'binary' ? 2 : 1)
  const valueAt = (at: number): Scalar | undefined => {
    if (at >= literals.length) return findSecondValue(literals[at - literals.length], column)
    const position = convert(literals[at], () => name(at))
    return typeof position === 'object' ? undefined : position
  }
  if (length > SHORT_LIST) return test(column, { kind: 'list', length, valueAt })
  const sets = Array.from({ length }, (_, at) => {
    const value = valueAt(at)
    return intervals(value === undefined ? [] : [value, successor(value)])
  })
  return test(column, combineAll(sets, false))
}

function comparing({ isBelow, orEqual }: Record<'isBelow' | 'orEqual', boolean>): ValueOperator {
  return (literal, column, name) => {
    const position = literalConverter(column)(literal, () => name)
    if (position === null) return test(column, intervals([]))
    const endpoint =
      typeof position === 'object'
        ? position.below
        : isBelow === orEqual
          ? successor(position)
          : position
    const endpoints = !isBelow && column.dataType.kind === 'float' ? [endpoint, NAN] : [endpoint]
    return test(column, intervals(endpoints, isBelow))
  }
}

/** The strings that start with "ab" are those from "ab" up to "ac". */
function startsWith(literal: unknown, column: Column, name: string): Test {
  const prefix = toBytes(literal, column, name)
  let length = prefix.length
  while (prefix[length - 1] === '\xff') length--
  const end = prefix.slice(0, length - 1) + String.fromCharCode(prefix.charCodeAt(length - 1) + 1)
  return search(column, intervals(length > 0 ? [prefix, end] : [prefix]))
}

function contains(literal: unknown, column: Column, name: string): Test {
  const bytes = toBytes(literal, column, name)
  return search(column, bytes ? { kind: 'contains', bytes } : intervals([], true))
}

function matches(
  ...[given, column, name, { $options = '' }]: Parameters<ValueOperator>
): Expression {
  checkSearchable(column, name)
  const isText = typeof given === 'string'
  if (!isText && classOf(given) !== 'RegExp') rejectValue(name, 'a RegExp or its text', given)
  const optionsName = name.replace(/regex$/, 'options')
  if (typeof $options !== 'string') rejectValue(optionsName, 'flags, such as "i"', $options)
  const { source, flags } = isText ? { source: given, flags: '' } : (given as RegExp)
  try {
    // A copy, since matching changes a pattern's `lastIndex`.
    const pattern = new RegExp(source, [...new Set(flags + $options)].join(''))
    return search(column, { kind: 'pattern', pattern })
  } catch (cause) {
    throw new ParquetError(
      'INVALID_OPTION',
      `${name} must be a regular expression of JavaScript, and $options its flags: ${(cause as Error).message}.`,
      { cause },
    )
  }
}

function search(column: Column, predicate: Predicate): Test {
  return test(column, column.dataType.kind === 'null' ? intervals([]) : predicate)
}

function toBytes(literal: unknown, column: Column, name: string): string {
  checkSearchable(column, name)
  return fromBytes(literal) ?? rejectValue(name, 'a string or a Uint8Array', literal)
}

function checkSearchable(column: Column, name: string): void {
  const { dataType } = column
  if (/^(utf8|binary|fixedSizeBinary|null)$/.test(dataType.kind)) return
  const advice = isList(column)
    ? 'To test its elements, put the condition inside $any.'
    : 'Use $eq, $in or a comparison.'
  throw new ParquetError(
    'INVALID_OPTION',
    `${name} needs a string or binary column; found ${formatType(dataType)}. ${advice}`,
  )
}
