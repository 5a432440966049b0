import { describeCause } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import type { Context } from './decoder.js'
import { narrowInteger } from './numbers.js'
import type { Row } from './objects.js'

/** No integer of fewer digits is rounded. Digits after a point or in a word do not count. */
const MAY_HOLD_LONG_INTEGER = /(?:^|[\s,:[])-?\d{16}/
/** Parsing takes quadratic time in some engines. */
const LONGEST_INTEGER = 4096

/** `JSON.parse`, but an integer that a double cannot hold is a `bigint`. */
export function parseJson(text: string, context: Context): unknown {
  let value: unknown
  try {
    value = JSON.parse(text)
  } catch (cause) {
    throw new ParquetError(
      'CORRUPT',
      `A value is not valid JSON (${describeCause(cause)}). Leave the column out, or read its text with readParquet().`,
    )
  }
  if (!MAY_HOLD_LONG_INTEGER.test(text)) return value
  return restoreIntegers(value, JSON.parse(quoteLongIntegers(text)), context)
}

/** `text` must be valid JSON. */
function quoteLongIntegers(text: string): string {
  let isInString = false
  return text.replace(/\\.|"|-?\d[\d.eE+-]*/g, (token) => {
    if (token === '"') isInString = !isInString
    return !isInString && /^-?\d{16,}$/.test(token) ? `"${token}"` : token
  })
}

/** Where one tree has a number and its twin a string, the string has the exact digits. */
function restoreIntegers(value: unknown, twin: unknown, context: Context): unknown {
  const root: Row = { value }
  const pending: [Row, Row][] = [[root, { value: twin }]]
  for (let pair = pending.pop(); pair; pair = pending.pop()) {
    const [rounded, quoted] = pair
    for (const [key, item] of Object.entries(rounded)) {
      const other = quoted[key]
      if (typeof item === 'object' && item !== null) pending.push([item as Row, other as Row])
      else if (typeof item !== typeof other) rounded[key] = parseInteger(other as string, context)
    }
  }
  return root.value
}

function parseInteger(digits: string, context: Context): number | bigint {
  if (digits.length <= LONGEST_INTEGER) return narrowInteger(BigInt(digits), context)
  throw new ParquetError(
    'LIMIT',
    `A JSON integer has more than ${LONGEST_INTEGER} digits. Read its text with readParquet().`,
  )
}
