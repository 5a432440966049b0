// From typed text to a column's values: the inverse of values/format.ts.
import { parseInterval } from '../../../src/js/values/interval'
import { type Fraction, parseBytes, parseDecimal, parseUuid } from '../../../src/js/values/parse'
import { NANOSECONDS, type TemporalType } from '../../../src/js/values/units'
import type { Field } from '../model/fields'
import { fail } from '../model/problem'
import { parseTypedClock, parseTypedInstant } from './parse-time'
import { escapeRegex } from './search'
import { exactly, justBelow, type Test, type Typed } from './typed'

interface Parser {
  wanted: string
  example: string
  /** `text` is `typed` without the spaces around it. */
  parse(text: string, typed: string): Typed | undefined
}

/** The grid and the charts cut only longer texts than this, and end them with an ellipsis. */
const SHORTEST_CUT = 100

export function parseValue(typed: string, field: Field): Typed {
  const { wanted, example, parse } = chooseParser(field)
  const text = typed.trim()
  const value = parse(text, typed)
  if (value) return value
  if (/^null$/i.test(text)) return { literals: [], tests: [{ $eq: null }] }
  const found = text ? ` "${text}" is not one.` : ''
  return fail('VIEW', `"${field.path}" needs ${wanted}, such as ${example}.${found}`)
}

export function findExample(field: Field): string {
  return chooseParser(field).example
}

function chooseParser(field: Field): Parser {
  const { dataType: type, extension } = field
  const parser = (wanted: string, example: string, parse: Parser['parse']): Parser => ({
    wanted,
    example,
    parse,
  })
  switch (type.kind) {
    case 'bool':
      return parser('a truth value', 'true or false', (text) =>
        /^(true|false)$/i.test(text) ? exactly(/^t/i.test(text)) : undefined,
      )
    case 'int':
      return parser('a number', '42', parseInteger)
    case 'float':
      return parser('a number', '12.5', parseFloating)
    case 'decimal':
      return parser('a number', '12.50', (text) => parseDecimal(text) && exactly(text))
    case 'duration':
      return parser('a duration', `90 ${type.unit}`, (text) => parseDuration(text, type))
    case 'time':
      return parser('a time of day', '17:30:00', parseTypedClock)
    case 'date':
      return parser('a date', '2024-07-05', (text) => parseTypedInstant(text, field))
    case 'timestamp':
      return parser('a date or a time', '2024-07-05 or 2024-07-05 17:30:00', (text) =>
        parseTypedInstant(text, field),
      )
    case 'binary':
    case 'fixedSizeBinary':
      if (extension === 'uuid')
        return parser('a UUID', '123e4567-e89b-12d3-a456-426614174000', (text) =>
          parseUuid(text) ? exactly(text) : parseHex(text),
        )
      if (extension === 'interval')
        return parser('an interval', 'P1Y2M3DT4.5S', (text) =>
          parseInterval(text) ? exactly(text) : parseHex(text),
        )
      return parser('bytes', '0x00ff or text', (text, typed) => parseHex(text) ?? parseText(typed))
    default:
      return parser('text', 'text', (_, typed) => parseText(typed))
  }
}

function parseInteger(text: string): Typed | undefined {
  const fraction = parseDecimal(text)
  if (fraction) return amongIntegers(fraction)
  return /nan/i.test(text) ? undefined : parseFloating(text)
}

/** As a double, 9007199254740992.5 would equal an integer. */
function amongIntegers([numerator, denominator]: Fraction): Typed {
  const rest = numerator % denominator
  const ceiling = numerator / denominator + (rest > 0n ? 1n : 0n)
  const literal = Number.isSafeInteger(Number(ceiling)) ? Number(ceiling) : ceiling
  return rest ? justBelow(literal) : exactly(literal)
}

function parseFloating(text: string): Typed | undefined {
  if (/^nan$/i.test(text)) return { literals: [Number.NaN] }
  const number = Number(text.replace(/inf(inity)?$/i, 'Infinity'))
  return text && !Number.isNaN(number) ? exactly(number) : undefined
}

/** A number alone counts the column's unit. */
function parseDuration(text: string, type: TemporalType): Typed | undefined {
  const [, number = text, unit] = /^(.*?)\s*([mun]?s)$/.exec(text) ?? []
  const fraction = parseDecimal(number)
  if (!unit || !fraction) return parseInteger(text)
  const nanoseconds = fraction[0] * NANOSECONDS[unit as TemporalType['unit']]
  return amongIntegers([nanoseconds, fraction[1] * NANOSECONDS[type.unit]])
}

function parseHex(text: string): Typed | undefined {
  const bytes = parseBytes(isCut(text) ? text.slice(0, -1) : text)
  if (!bytes || !isCut(text)) return bytes && exactly(bytes)
  return { literals: [], tests: [{ $startsWith: bytes }], first: bytes }
}

/** Spaces around it may be a slip or part of the value, and the grid shows a line break as ↵. */
function parseText(typed: string): Typed {
  const spell = (text: string) => ['↵', '\n', '\r\n'].map((end) => text.replaceAll('↵', end))
  const literals = [...new Set([typed.trim(), typed].flatMap(spell))]
  const tests = literals.flatMap((text): Test[] => {
    const start = isCut(text) ? text.slice(0, -1) : text
    // Only a pattern sees bytes that are not UTF-8 as the grid does.
    if (text.includes('\ufffd'))
      return [{ $regex: `^${escapeRegex(start)}${isCut(text) ? '' : '$'}` }]
    return isCut(text) ? [{ $startsWith: start }] : []
  })
  return { literals, tests, first: typed.trim() }
}

function isCut(text: string): boolean {
  return text.length > SHORTEST_CUT && text.endsWith('…')
}
