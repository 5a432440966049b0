import { describeCause } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { Row } from '../shapes.js'
import { COST } from './budget.js'
import type { Context } from './decoder.js'
import { narrowInteger } from './numbers.js'

/** No integer of fewer digits is rounded. Digits after a point or in a word do not count. */
const MAY_HOLD_LONG_INTEGER = /(?:^|[\s,:[])-?\d{16}/
/** Parsing takes quadratic time in some engines. */
const LONGEST_INTEGER = 4096

/** An escape, a quote, a number, or the NaN and infinities that DuckDB and Python write. */
const TOKEN = /\\.|"|-?\d[\d.e+-]*|-?(?:nan|inf(?:inity)?)/gi
const SPECIAL_NUMBER = /^-?(?:\d{16,}$|[ni])/i

/**
 * `JSON.parse`, but with NaN and the infinities, and a `bigint` for an integer that a double cannot
 * hold. Text with those is parsed twice: `[1, NaN]` as `[1, 0]` and as `[1, "NaN"]`. Where the two
 * differ, the string tells the number.
 */
export function parseJson(text: string, context: Context): unknown {
  context.budget.spend(costOfJson(text))
  try {
    if (!MAY_HOLD_LONG_INTEGER.test(text)) return JSON.parse(text)
  } catch {
    // It may hold NaN. If not, it fails again below.
  }
  let value: unknown
  try {
    // The spaces keep `1NaN` invalid, and an integer stays so that `00000000000000001` does.
    value = JSON.parse(replaceSpecialNumbers(text, (token) => (/\d/.test(token) ? token : ' 0 ')))
  } catch (cause) {
    throw new ParquetError(
      'CORRUPT',
      `A value is not valid JSON (${describeCause(cause)}). Leave the column out, or read it with json: 'text'.`,
    )
  }
  const twin = JSON.parse(replaceSpecialNumbers(text, (token) => `"${token}"`))
  return restoreNumbers(value, twin, context)
}

/** By its punctuation, before the parser can fill the heap. */
function costOfJson(text: string): number {
  let bytes = text.length
  for (let at = 0; at < text.length; at++) {
    const character = text[at]
    if (character === ',' || character === ':') bytes += COST.slot + COST.double
    else if (character === '{' || character === '[') bytes += COST.object
  }
  return bytes
}

function replaceSpecialNumbers(text: string, replace: (token: string) => string): string {
  let isInString = false
  return text.replace(TOKEN, (token) => {
    if (token === '"') isInString = !isInString
    return !isInString && SPECIAL_NUMBER.test(token) ? replace(token) : token
  })
}

function restoreNumbers(value: unknown, twin: unknown, context: Context): unknown {
  const root: Row = { value }
  const pending: [Row, Row][] = [[root, { value: twin }]]
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [rounded, quoted] = pair
    for (const [key, item] of Object.entries(rounded)) {
      const other = quoted[key]
      if (typeof item === 'object' && item !== null) pending.push([item as Row, other as Row])
      else if (typeof item !== typeof other) rounded[key] = parseNumber(other as string, context)
    }
  }
  return root.value
}

function parseNumber(token: string, context: Context): unknown {
  if (/nan/i.test(token)) return Number.NaN
  if (/inf/i.test(token)) return token[0] === '-' ? -Infinity : Infinity
  if (token.length <= LONGEST_INTEGER) return narrowInteger(BigInt(token), context)
  throw new ParquetError(
    'LIMIT',
    `A JSON integer has ${token.length} digits, and the limit is ${LONGEST_INTEGER}. Read it with json: 'text'.`,
  )
}
