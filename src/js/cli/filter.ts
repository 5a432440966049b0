// Turns the JSON of --filter into a filter. JSON.parse would round each number to a double, so
// numbers stay text until their column's type is known.

import { describeCause } from '../base/describe.js'
import type { DataType, Filter, Literal, SchemaField } from '../base/types.js'
import { findAmong } from '../file/footer/columns.js'
import { parseBytes, parseDecimal } from '../values/parse.js'
import { formatType } from '../values/types.js'
import { UsageError } from './failure.js'

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/gi
/** Well past what the library accepts, and well short of the stack's end. */
const MAX_DEPTH = 500
/** Below this, a double holds every half. */
const EXACT_HALVES = 2n ** 52n

export function parseFilter(json: string, schema: SchemaField[]): Filter {
  try {
    JSON.parse(json)
  } catch (error) {
    throw new UsageError(
      `--filter is not JSON: ${describeCause(error)}. Write it as in '{"a": {"$gt": 5}}'.`,
    )
  }
  // Every string, keys too, gains the mark "s", and every number becomes a string marked "n".
  const marked = json.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') ? `"s${token.slice(1)}` : `"n${token}"`,
  )

  const unmark = (node: unknown, type: DataType | undefined, depth: number): unknown => {
    if (depth > MAX_DEPTH) throw new UsageError('--filter nests too deep. Flatten it.')
    if (typeof node === 'string')
      return (node.startsWith('n') ? readNumber : readString)(node.slice(1), type)
    if (typeof node !== 'object' || node === null) return node
    if (Array.isArray(node)) return node.map((item) => unmark(item, type, depth + 1))
    const entries = Object.entries(node).map(([markedKey, value]) => {
      const key = markedKey.slice(1)
      const subject = type ?? findAmong(schema, key)[0]?.dataType
      return [key, unmark(value, subject, depth + 1)]
    })
    return Object.fromEntries(entries)
  }
  // The library checks the shape.
  return unmark(JSON.parse(marked), undefined, 0) as Filter
}

function readNumber(text: string, type: DataType | undefined): Literal {
  if (type?.kind === 'decimal') return text
  const fraction = type && (type.kind === 'int' || 'unit' in type) && parseDecimal(text)
  if (!fraction) return Number(text)
  const [numerator, denominator] = fraction
  const whole = numerator / denominator
  if (numerator % denominator === 0n) return whole
  // Among integers, any fraction compares as a half does.
  if (-EXACT_HALVES < whole && whole < EXACT_HALVES)
    return Number(whole) + (numerator < 0n ? -0.5 : 0.5)
  throw new UsageError(
    `--filter cannot compare ${text} exactly with ${formatType(type)}. Give a whole number.`,
  )
}

/** What JSON cannot spell is taken as `cat` prints it. */
function readString(text: string, type: DataType | undefined): Literal {
  if (type?.kind === 'float' && /^(NaN|-?Infinity)$/.test(text)) return Number(text)
  const isBinary = type?.kind === 'binary' || type?.kind === 'fixedSizeBinary'
  return (isBinary && parseBytes(text)) || text
}
