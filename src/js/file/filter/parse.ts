// Checks a filter object and turns it into an expression. Each operator is an entry of a table.

import { rejectValue } from '../../base/check.js'
import type { Work } from '../../base/clock.js'
import { classOf, quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { hintNearest } from '../../base/hint.js'
import type { Column, ColumnTree } from '../footer/columns.js'
import type { Expression, Test } from './expression.js'
import { combineAll, type IntervalSet, intervals, ofValues, PIECE_LENGTH } from './intervals.js'
import { findSecondValue, literalConverter } from './literal.js'
import { NAN, type Scalar, successor } from './scalar.js'

const MAX_DEPTH = 100

/** The keys that lead to a place in the filter, for messages. */
type Path = readonly string[]
type Operator<Subject> = (operand: unknown, subject: Subject, path: Path) => Expression

const LOGICAL_OPERATORS: Record<string, Operator<ColumnTree>> = {
  $and: joining('and'),
  $or: joining('or'),
  $nor: negating(joining('or')),
  $not: negating(parseFilter),
}

const COLUMN_OPERATORS: Record<string, Operator<Column>> = {
  $eq: equals,
  $ne: negating(equals),
  $lt: comparing({ isBelow: true, orEqual: false }),
  $lte: comparing({ isBelow: true, orEqual: true }),
  $gt: comparing({ isBelow: false, orEqual: false }),
  $gte: comparing({ isBelow: false, orEqual: true }),
  $in: isAmong,
  $nin: negating(isAmong),
  $not: negating(parseCondition),
}

export function parseFilter(filter: unknown, columns: ColumnTree, path: Path): Expression {
  if (classOf(filter) !== 'Object') rejectValue(path.join(''), 'an object', filter)
  const operands = Object.entries(filter as object).map(([key, value]) => {
    const inner = enter(path, `.${key}`)
    const isOperator =
      Object.hasOwn(LOGICAL_OPERATORS, key) || (key[0] === '$' && !columns.has(key))
    return isOperator
      ? findOperator(LOGICAL_OPERATORS, key)(value, columns, inner)
      : parseCondition(value, findColumn(key, columns), inner)
  })
  return { kind: 'and', operands }
}

function parseCondition(condition: unknown, column: Column, path: Path): Expression {
  if (classOf(condition) !== 'Object') return equals(condition, column, path)
  const operands = Object.entries(condition as object).map(([key, operand]) =>
    findOperator(COLUMN_OPERATORS, key)(operand, column, enter(path, `.${key}`)),
  )
  if (operands.length === 0)
    rejectValue(path.join(''), 'a value, or an object with an operator', condition)
  return { kind: 'and', operands }
}

function enter(path: Path, step: string): Path {
  if (path.length <= MAX_DEPTH) return [...path, step]
  throw new ParquetError(
    'INVALID_OPTION',
    `The filter nests more than ${MAX_DEPTH} deep, or holds itself. Flatten it.`,
  )
}

function findOperator<Found>(operators: Record<string, Found>, key: string): Found {
  if (Object.hasOwn(operators, key)) return operators[key] as Found
  const hint =
    key[0] === '$'
      ? hintNearest(key, Object.keys(operators))
      : ' To reach a nested field, join the names with a dot.'
  throw new ParquetError('INVALID_OPTION', `Unknown operator ${quote(key)} in filter.${hint}`)
}

function findColumn(name: string, columns: ColumnTree): Column {
  const [column, namesake] = columns.find(name, 'filter')
  if (column && !namesake && !column.isRepeated) return column
  const reason = namesake ? 'the file has it twice' : 'it is, or lies inside, a list or a map'
  throw new ParquetError(
    'INVALID_OPTION',
    `Cannot filter on ${quote(name)}: ${reason}. Filter the rows after reading.`,
    { column: name },
  )
}

function negating<Subject>(operator: Operator<Subject>): Operator<Subject> {
  return (...parts) => ({ kind: 'not', operand: operator(...parts) })
}

function joining(kind: 'and' | 'or'): Operator<ColumnTree> {
  return (filters, columns, path) => {
    if (!Array.isArray(filters)) rejectValue(path.join(''), 'an array of filters', filters)
    const parse = (filter: unknown, at: number): Expression =>
      parseFilter(filter, columns, enter(path, `[${at}]`))
    return { kind, operands: Array.from(filters, parse) }
  }
}

function equals(literal: unknown, column: Column, path: Path): Test {
  if (literal === null) return { kind: 'test', column, predicate: intervals([]), matchesNull: true }
  const position = literalConverter(column)(literal, () => path.join(''))
  const values = [position, findSecondValue(literal, column) ?? null].filter(
    (it) => typeof it !== 'object',
  )
  return { kind: 'test', column, predicate: ofValues(values) }
}

function comparing({ isBelow, orEqual }: Record<'isBelow' | 'orEqual', boolean>): Operator<Column> {
  return (literal, column, path) => {
    const position = literalConverter(column)(literal, () => path.join(''))
    if (position === null) return { kind: 'test', column, predicate: intervals([]) }
    const endpoint =
      typeof position === 'object'
        ? position.below
        : isBelow === orEqual
          ? successor(position)
          : position
    const endpoints = !isBelow && column.dataType.kind === 'float' ? [endpoint, NAN] : [endpoint]
    return { kind: 'test', column, predicate: intervals(endpoints, isBelow) }
  }
}

function isAmong(literals: unknown, column: Column, path: Path): Expression {
  if (!Array.isArray(literals)) rejectValue(path.join(''), 'an array', literals)
  // A copy, since the caller may change the list while it is being worked on.
  return { kind: 'deferred', work: convertList(literals.slice(), column, path) }
}

function* convertList(literals: unknown[], column: Column, path: Path): Work<Test> {
  const convert = literalConverter(column)
  const sets: IntervalSet[] = []
  let at = 0
  const name = (): string => `${path.join('')}[${at}]`
  while (at < literals.length) {
    if (at > 0) yield
    const values: Scalar[] = []
    for (const end = Math.min(at + PIECE_LENGTH, literals.length); at < end; at++) {
      const position = convert(literals[at], name)
      if (typeof position !== 'object') values.push(position)
      const second = findSecondValue(literals[at], column)
      if (second !== undefined) values.push(second)
    }
    sets.push(ofValues(values))
  }
  return { kind: 'test', column, predicate: yield* combineAll(sets, false) }
}
