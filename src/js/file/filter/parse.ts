// Checks the shape of a filter object, finds its columns, and turns it into an expression.

import { rejectValue } from '../../base/check.js'
import { classOf, quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { hintNearest } from '../../base/hint.js'
import { formatType } from '../../values/types.js'
import { type Column, type ColumnTree, findAmong, isList } from '../footer/columns.js'
import type { Expression } from './expression.js'
import { equals, not, VALUE_OPERATORS } from './operators.js'

const MAX_DEPTH = 100

/** The keys that lead to a place in the filter, for messages. */
type Path = readonly string[]

/** What a filter is about: a row of the file, or inside `$any` an element of a list. */
interface Scope {
  columns: ColumnTree
  element?: Column
}

type LogicalOperator = (operand: unknown, scope: Scope, path: Path) => Expression

const LOGICAL_OPERATORS: Record<string, LogicalOperator> = {
  $and: joining('and'),
  $or: joining('or'),
  $nor: (...parts) => not(joining('or')(...parts)),
  $not: (...parts) => not(parseFilter(...parts)),
}

const CONDITION_KEYS = [...Object.keys(VALUE_OPERATORS), '$not', '$any']

export function parseFilter(filter: unknown, scope: Scope, path: Path): Expression {
  const { columns, element } = scope
  if (classOf(filter) !== 'Object') {
    if (element) return parseCondition(filter, element, columns, path)
    rejectValue(path.join(''), 'an object', filter)
  }
  const entries = filter as Record<string, unknown>
  const operands = Object.entries(entries).map(([key, value]) => {
    const inner = enter(path, `.${key}`)
    const isColumn = key[0] !== '$' || findAmong(element?.children ?? columns.roots, key)[0]
    // A column may have an operator's name, and `{ $or: { $eq: 5 } }` can only mean that column.
    const [first = ''] = classOf(value) === 'Object' ? Object.keys(value as object) : []
    const isTest = isColumn && first !== '$not' && CONDITION_KEYS.includes(first)
    if (Object.hasOwn(LOGICAL_OPERATORS, key) && !isTest)
      return (LOGICAL_OPERATORS[key] as LogicalOperator)(value, scope, inner)
    const hasFields = !element || element.dataType.kind === 'struct'
    if (hasFields && isColumn) return parseCondition(value, findColumn(key, scope), columns, inner)
    if (!element) rejectOperator(key, Object.keys(LOGICAL_OPERATORS))
    return parseOperator(key, entries, element, columns, inner)
  })
  return { kind: 'and', operands }
}

function parseCondition(
  condition: unknown,
  column: Column,
  columns: ColumnTree,
  path: Path,
): Expression {
  if (classOf(condition) !== 'Object') return equals(condition, column, path.join(''))
  const entries = condition as Record<string, unknown>
  const operands = Object.keys(entries).map((key) =>
    parseOperator(key, entries, column, columns, enter(path, `.${key}`)),
  )
  if (operands.length === 0)
    rejectValue(path.join(''), 'a value, or an object with an operator', condition)
  return { kind: 'and', operands }
}

function parseOperator(
  key: string,
  condition: Record<string, unknown>,
  column: Column,
  columns: ColumnTree,
  path: Path,
): Expression {
  const operand = condition[key]
  if (!CONDITION_KEYS.includes(key)) rejectOperator(key, CONDITION_KEYS)
  const ofValue = VALUE_OPERATORS[key]
  if (ofValue) return ofValue(operand, column, path.join(''), condition)
  if (key === '$not') return not(parseCondition(operand, column, columns, path))
  if (!isList(column)) {
    throw new ParquetError(
      'INVALID_OPTION',
      `${path.join('')} needs a list or a map; found ${formatType(column.dataType)}. Leave $any out, or use $in for one of several values.`,
    )
  }
  const element = column.children[0] as Column
  return { kind: 'any', column, element: parseFilter(operand, { columns, element }, path) }
}

function enter(path: Path, step: string): Path {
  if (path.length <= MAX_DEPTH) return [...path, step]
  throw new ParquetError(
    'INVALID_OPTION',
    `The filter nests more than ${MAX_DEPTH} deep, or holds itself. Flatten it.`,
  )
}

function rejectOperator(key: string, known: string[]): never {
  const hint =
    key[0] === '$'
      ? hintNearest(key, known)
      : ' To reach a nested field, join the names with a dot.'
  throw new ParquetError('INVALID_OPTION', `Unknown operator ${quote(key)} in filter.${hint}`)
}

function findColumn(name: string, { columns, element }: Scope): Column {
  const column = columns.findOne(name, 'filter', element)
  if (column.list === element?.list) return column
  throw new ParquetError(
    'INVALID_OPTION',
    `Cannot filter on ${quote(name)}: it lies inside a list or a map. Test the elements of ${quote(column.list?.name ?? '')} with $any, as in { items: { $any: { price: 5 } } }.`,
    { column: name },
  )
}

function joining(kind: 'and' | 'or'): LogicalOperator {
  return (filters, scope, path) => {
    if (!Array.isArray(filters)) rejectValue(path.join(''), 'an array of filters', filters)
    const parse = (filter: unknown, at: number): Expression =>
      parseFilter(filter, scope, enter(path, `[${at}]`))
    return { kind, operands: Array.from(filters, parse) }
  }
}
