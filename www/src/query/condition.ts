// From a condition of the filter bar to a filter of the library.
import type { Filter } from 'marquetry'
import { parseBytes } from '../../../src/js/values/parse'
import { type Field, isBinary, isPlain } from '../model/fields'
import { splitList, unquote } from '../model/lists'
import { fail } from '../model/problem'
import { type Condition, OPERATORS, type Operator } from '../model/view'
import { parseValue } from './parse'
import { anyOf, findText, holdsText } from './search'
import type { Test, Typed } from './typed'

/** Makes a filter of a test, by naming its column. */
type Subject = (test: Test) => Filter

const COMPARISONS: Operator[] = ['eq', 'ne', 'lt', 'lte', 'gt', 'gte', 'range', 'in']

/** Those that the form offers. */
export function listOperators(field: Field): Operator[] {
  const mayContain = holdsText(field, 'text') || findElement(field) !== undefined
  return [
    ...(isPlain(field) ? COMPARISONS : []),
    ...(mayContain ? (['contains'] as const) : []),
    ...(field.geometry ? (['bbox'] as const) : []),
    'null',
    'notNull',
  ]
}

export function compileCondition([path, operator, text]: Condition, field: Field): Filter {
  const on: Subject = (test) => ({ [path]: test })
  // Links may compare a geometry's bytes, which the form does not offer.
  const isComparable = !field.children.length && COMPARISONS.includes(operator)
  if (!isComparable && !listOperators(field).includes(operator))
    fail('VIEW', `"${path}" cannot be tested with "${OPERATORS[operator]}".`)
  switch (operator) {
    case 'null':
      return on({ $eq: null })
    case 'notNull':
      return on({ $ne: null })
    case 'eq':
      return equalsAny([parseValue(text, field)], on)
    case 'ne':
      return { $not: equalsAny([parseValue(text, field)], on) }
    case 'in':
      return equalsAny(
        splitList(text).map((item) => parseItem(item, field)),
        on,
      )
    case 'range': {
      const items = splitList(text).map((item) => unquote(item) ?? item)
      if (items.length !== 2) fail('VIEW', 'A range needs two values, with a comma between them.')
      const [from, until] = items.map((item) => parseBound(item, field).first)
      return on({ $gte: from, $lt: until })
    }
    case 'contains':
      return contains(text, field, on)
    case 'bbox':
      return on({ $bbox: parseBox(text) })
    default: {
      const { first, end } = parseBound(text, field)
      if (end !== undefined && operator === 'lte') return on({ $lt: end })
      if (end !== undefined && operator === 'gt') return on({ $gte: end })
      return on({ [`$${operator}`]: first })
    }
  }
}

function equalsAny(values: Typed[], on: Subject): Filter {
  const all = values.flatMap(({ literals }) => literals)
  const literals = [...new Set(all)].filter((literal) => !Number.isNaN(literal))
  const filters = values.flatMap(({ tests = [] }) => tests.map(on))
  if (literals.length)
    filters.unshift(on(literals.length > 1 ? { $in: literals } : { $eq: literals[0] }))
  // NaN equals nothing, but it is the one value that fails this comparison.
  if (all.some(Number.isNaN)) filters.push({ $not: on({ $gte: Number.NEGATIVE_INFINITY }) })
  // An empty `$or` would make `≠` keep the nulls too.
  return filters.length ? anyOf(filters) : on({ $in: [] })
}

/** Quotes keep a text exact. They may also be part of it, as in a JSON column. */
function parseItem(item: string, field: Field): Typed {
  const text = unquote(item)
  if (text === undefined) return parseValue(item, field)
  const isText = field.dataType.kind === 'utf8' || isBinary(field)
  return isText ? { literals: [text, item] } : parseValue(text, field)
}

function parseBound(text: string, field: Field): Typed {
  const value = parseValue(text, field)
  if (value.first === undefined) fail('VIEW', `Only =, ≠ and "is one of" can find ${text.trim()}.`)
  return value
}

function parseBox(text: string): [number, number, number, number] {
  const sides = splitList(text).map((side) => Number(side || Number.NaN))
  const [west = 0, south = 0, east = 0, north = 0] = sides
  if (sides.length === 4 && !sides.some(Number.isNaN) && south <= north)
    return [west, south, east, north]
  return fail('VIEW', 'A box needs its west, south, east and north, such as -10, 35, 30, 60.')
}

function contains(typed: string, field: Field, on: Subject): Filter {
  const element = findElement(field)
  if (element && !holdsText(element, 'text'))
    return on({ $any: equalsAny([parseValue(typed, element)], (test) => test as Filter) } as Test)
  const text = typed.trim() || typed
  const part = (isBinary(element ?? field) && parseBytes(text)) || text
  return anyOf(findText(field, field.path, { $contains: part }, 'text'))
}

/** Of a list of plain values. */
function findElement({ dataType, children }: Field): Field | undefined {
  return dataType.kind === 'struct' ? undefined : children.find(isPlain)
}
