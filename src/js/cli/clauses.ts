// --where and --order-by, which are spelt as in SQL.

import { quote } from '../base/describe.js'
import type { Filter, Literal, SchemaField } from '../base/types.js'
import { findAmong } from '../file/footer/columns.js'
import { UsageError } from './failure.js'
import { readUntyped } from './literals.js'

/** A quote inside is doubled. */
const QUOTED = `"(?:[^"]|"")*"|'(?:[^']|'')*'|\`(?:[^\`]|\`\`)*\``
const CONDITION = new RegExp(
  `^(${QUOTED}|[^"'\`<>=!][^<>=]*?)(?:\\s+is\\s+(not\\s+)?null|(\\s*(?:[<>!=]=|<>|[<>=])|\\s+(?:not\\s+in|in|contains)(?=[\\s("'[]))\\s*(.+))$`,
  'is',
)
const SORT_KEY = new RegExp(
  `^(${QUOTED}|[^"'\`].*?)(?:\\s+(asc|desc))?(?:\\s+nulls\\s+(first|last))?$`,
  'is',
)
const WHOLLY_QUOTED = new RegExp(`^(?:${QUOTED})$`)
const ITEM = new RegExp(`(?:^|,)(\\s*(?:${QUOTED})?[^,]*)`, 'g')
/** Unquoted, these are more likely a slip than text to look for. */
const NEEDS_QUOTES = /^$|^["'`<>=]|^null$|\s(and|or|&&|\|\|)\s/i
const OPERATORS: Record<string, string> = {
  '=': '$eq',
  '==': '$eq',
  '!=': '$ne',
  '<>': '$ne',
  '<': '$lt',
  '<=': '$lte',
  '>': '$gt',
  '>=': '$gte',
  in: '$in',
  notin: '$nin',
  contains: '$contains',
}

export function parseWhere(text: string, schema: SchemaField[]): Filter {
  const [, subject, not, sign, operand = ''] = CONDITION.exec(text.trim()) ?? []
  if (subject === undefined) {
    throw new UsageError(
      `--where cannot read ${quote(text)}. Write a column and then =, !=, <, <=, >, >=, in (A, B), contains, is null or is not null.`,
    )
  }
  const name = unquote(subject)
  if (sign === undefined) return { [name]: not ? { $ne: null } : null }

  const operator = OPERATORS[sign.replace(/\s/g, '').toLowerCase()] as string
  const [column] = findAmong(schema, name)
  const isInList = operator === '$contains' && /list$/i.test(column?.dataType.kind ?? '')
  const read = (value: string): Literal => {
    if (WHOLLY_QUOTED.test(value) || !NEEDS_QUOTES.test(value))
      return readUntyped(unquote(value), (isInList ? column?.children[0] : column)?.dataType)
    throw new UsageError(
      `--where cannot read the value ${quote(value)}. Put it in quotes if it is text. Write "is null" for null, and repeat --where for AND.`,
    )
  }
  const value = operator.endsWith('in')
    ? splitList(operand.replace(/^\((.*)\)$|^\[(.*)\]$/s, '$1$2')).map(read)
    : read(operand)
  return { [name]: { [isInList ? '$any' : operator]: value } } as Filter
}

export function parseOrderBy(text: string, schema: SchemaField[]) {
  // A name may itself hold a comma, or end in "desc".
  const isName = (part: string): boolean => findAmong(schema, part).length > 0
  return (isName(text) ? [text] : splitList(text)).map((key) => {
    if (isName(key)) return { column: key }
    const [, name, direction, nulls] = SORT_KEY.exec(key) ?? []
    if (name === undefined)
      throw new UsageError(`--order-by cannot read ${quote(text)}. Write it as in 'a desc, b'.`)
    return {
      column: unquote(name),
      descending: direction?.toLowerCase() === 'desc',
      nullsFirst: nulls?.toLowerCase() === 'first',
    }
  })
}

function splitList(text: string): string[] {
  return Array.from(` ${text}`.matchAll(ITEM), ([, item = '']) => item.trim())
}

function unquote(text: string): string {
  const mark = text.charAt(0)
  return WHOLLY_QUOTED.test(text) ? text.slice(1, -1).replaceAll(mark + mark, mark) : text
}
