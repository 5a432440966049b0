// Checks a filter and brings it to normal form: every NOT is pushed down into a test, and the
// tests of one column under one AND or OR become one.

import { rejectValue } from '../../base/check.js'
import { classOf, quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { hintNearest } from '../../base/hint.js'
import type { Column, ColumnTree as ColumnIndex } from '../footer/columns.js'
import { type Cells, combineAll, complement, NO_CELLS, NULL_CELLS } from './cells.js'
import { locate, UNORDERED } from './literal.js'

export type Predicate = { isAll: boolean; children: Predicate[] } | { field: number; cells: Cells }

const LOGICAL = ['$and', '$or', '$nor', '$not']
const COMPARISONS = ['$eq', '$ne', '$lt', '$lte', '$gt', '$gte', '$in', '$nin', '$not']
const MAX_DEPTH = 100

/** A place in the filter. */
interface Site {
  name: string
  depth: number
  isNegated: boolean
}

export function compileFilter(filter: unknown, columns: ColumnIndex): Predicate {
  return compileObject(filter, columns, { name: 'filter', depth: 0, isNegated: false })
}

function enter({ name, depth, isNegated }: Site, step: string, negates = false): Site {
  if (depth === MAX_DEPTH) {
    throw new ParquetError(
      'INVALID_OPTION',
      `The filter nests more than ${MAX_DEPTH} deep, or holds itself. Flatten it.`,
    )
  }
  return { name: name + step, depth: depth + 1, isNegated: isNegated !== negates }
}

function compileObject(filter: unknown, columns: ColumnIndex, site: Site): Predicate {
  if (classOf(filter) !== 'Object') rejectValue(site.name, 'an object', filter)
  const children = Object.entries(filter as object).map(([key, value]): Predicate => {
    const inner = enter(site, `.${key}`, key === '$not' || key === '$nor')
    if (key === '$not') return compileObject(value, columns, inner)
    if (!LOGICAL.includes(key)) {
      const column = findColumn(key, columns)
      return { field: column.id, cells: compileCondition(value, column, inner) }
    }
    if (!Array.isArray(value)) rejectValue(inner.name, 'an array of filters', value)
    const parts = Array.from(value, (part, at) =>
      compileObject(part, columns, enter(inner, `[${at}]`)),
    )
    return join(parts, (key === '$and') !== inner.isNegated)
  })
  return join(children, !site.isNegated)
}

function join(parts: Predicate[], isAll: boolean): Predicate {
  const children: Predicate[] = []
  const byField = new Map<number, Cells[]>()
  for (const part of parts.flatMap((part) =>
    'isAll' in part && part.isAll === isAll ? part.children : [part],
  )) {
    if ('isAll' in part) children.push(part)
    else if (!byField.get(part.field)?.push(part.cells)) byField.set(part.field, [part.cells])
  }
  for (const [field, sets] of byField) children.push({ field, cells: combineAll(sets, isAll) })
  return children.length === 1 ? (children[0] as Predicate) : { isAll, children }
}

function findColumn(path: string, columns: ColumnIndex): Column {
  if (path.startsWith('$') && !columns.has(path)) throw unknownOperator(path, LOGICAL)
  const [column, namesake] = columns.find(path, 'filter')
  if (column && !namesake && !column.isRepeated) return column
  const reason = namesake ? 'the file has it twice' : 'it is, or lies inside, a list or a map'
  throw new ParquetError(
    'INVALID_OPTION',
    `Cannot filter on ${quote(path)}: ${reason}. Filter the rows after reading.`,
    { column: path },
  )
}

function compileCondition(condition: unknown, column: Column, site: Site): Cells {
  if (classOf(condition) !== 'Object') return compare('$eq', condition, column, site)
  const sets = Object.entries(condition as object).map(([operator, operand]) => {
    if (!COMPARISONS.includes(operator)) throw unknownOperator(operator, COMPARISONS)
    const inner = enter(site, `.${operator}`, /^\$n/.test(operator))
    return operator === '$not'
      ? compileCondition(operand, column, inner)
      : compare(operator, operand, column, inner)
  })
  if (sets.length === 0) rejectValue(site.name, 'a value, or an object with an operator', condition)
  return combineAll(sets, !site.isNegated)
}

/** `$ne` and `$nin` arrive as `$eq` and `$in` under a negation. */
function compare(
  operator: string,
  operand: unknown,
  column: Column,
  { name, isNegated }: Site,
): Cells {
  let cells: Cells
  if (operator.endsWith('in')) {
    if (!Array.isArray(operand)) rejectValue(name, 'an array', operand)
    cells = combineAll(
      Array.from(operand, (item, at) => select('$eq', item, column, `${name}[${at}]`)),
      false,
    )
  } else if (operand === null && (operator === '$eq' || operator === '$ne')) {
    cells = NULL_CELLS
  } else {
    cells = select(operator, operand, column, name)
  }
  return isNegated ? complement(cells) : cells
}

function select(operator: string, literal: unknown, column: Column, name: string): Cells {
  if (literal == null) rejectValue(name, 'a value (only $eq and $ne take null)', literal)
  const place = locate(literal, column, name)
  if (place === UNORDERED) return NO_CELLS
  const [notBelow, above] = place
  if (operator === '$eq' || operator === '$ne')
    return notBelow === above ? NO_CELLS : { ...NO_CELLS, edges: place }
  const edge = operator === '$lt' || operator === '$gte' ? notBelow : above
  return { ...NO_CELLS, edges: [edge], lowest: operator.startsWith('$l') }
}

function unknownOperator(operator: string, known: string[]): ParquetError {
  const hint = operator.startsWith('$')
    ? hintNearest(operator, known)
    : ' To reach a nested field, join the names with a dot.'
  return new ParquetError('INVALID_OPTION', `Unknown operator ${quote(operator)} in filter.${hint}`)
}
