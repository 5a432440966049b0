// From the text of a literal to a value for its column's type, without rounding.

import type { DataType, Literal } from '../base/types.js'
import { parseBytes, parseDecimal } from '../values/parse.js'
import { formatType } from '../values/types.js'
import { UsageError } from './failure.js'

/** Below this, a double holds every half. */
const EXACT_HALVES = 2n ** 52n

export function readNumber(text: string, type: DataType | undefined): Literal {
  if (type?.kind === 'decimal') return text
  const fraction = type && (type.kind === 'int' || 'unit' in type) && parseDecimal(text)
  if (!fraction) return Number(text)
  const [numerator, denominator] = fraction
  const whole = numerator / denominator
  if (numerator % denominator === 0n) return whole
  // Among integers, any fraction compares as a half does.
  if (!isInstant(type) && -EXACT_HALVES < whole && whole < EXACT_HALVES)
    return Number(whole) + (numerator < 0n ? -0.5 : 0.5)
  throw new UsageError(
    `Cannot compare ${text} exactly with ${formatType(type)}. Give a whole number.`,
  )
}

/** What JSON cannot spell is taken as `cat` prints it. */
export function readString(text: string, type: DataType | undefined): Literal {
  if (type?.kind === 'float' && /^(NaN|-?Infinity)$/.test(text)) return Number(text)
  const isBinary = type?.kind === 'binary' || type?.kind === 'fixedSizeBinary'
  return (isBinary && parseBytes(text)) || text
}

/** For text that does not say whether it is a number: `007` is one only if its column holds numbers. */
export function readUntyped(text: string, type: DataType | undefined): Literal {
  if (type?.kind === 'bool' && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true'
  const isNumeric = type && (type.kind === 'int' || type.kind === 'float' || 'unit' in type)
  if (!isNumeric || !parseDecimal(text)) return readString(text, type)
  if (!isInstant(type)) return readNumber(text, type)
  // Nobody who writes 2024 means so many days since 1970.
  throw new UsageError(
    `Cannot compare ${text} with ${formatType(type)}. Write it as in 2024-01-31.`,
  )
}

function isInstant({ kind }: DataType): boolean {
  return kind === 'date' || kind === 'timestamp'
}
