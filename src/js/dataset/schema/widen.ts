// Which types can be joined without loss.

import type { DataType } from '../../base/types.js'
import { formatType } from '../../values/types.js'
import { NANOSECONDS, type TemporalType } from '../../values/units.js'

type Of<Kind> = Extract<DataType, { kind: Kind }>

const MOST_DIGITS = 76
const MOST_DIGITS_IN_128_BITS = 38

/** The narrowest type that holds the values of both. Where they tie, it is `first` itself. */
export function widen(first: DataType, second: DataType): DataType | undefined {
  if (second.kind === 'null' || formatType(first) === formatType(second)) return first
  if (first.kind === 'null') return second
  const wide = widenPair(first, second) ?? widenPair(second, first)
  return wide && ([first, second].find((it) => formatType(it) === formatType(wide)) ?? wide)
}

/** Knows each pair of kinds in one order only. */
function widenPair(left: DataType, right: DataType): DataType | undefined {
  if (left.kind === 'int' && right.kind === 'int') {
    const signed = left.signed || right.signed
    const bits = (type: Of<'int'>): number => type.bitWidth * (signed && !type.signed ? 2 : 1)
    const bitWidth = Math.max(bits(left), bits(right)) as 64
    return bitWidth <= 64 ? { kind: 'int', bitWidth, signed } : undefined
  }
  if (left.kind === 'float' && (right.kind === 'float' || right.kind === 'int')) {
    // A float holds the integers of half its width. Nothing is widened to a float16.
    const needed = right.kind === 'int' ? Math.max(32, 2 * right.bitWidth) : right.bitWidth
    const bitWidth = Math.max(left.bitWidth, needed) as 64
    return bitWidth <= 64 ? { kind: 'float', bitWidth } : undefined
  }
  if (left.kind === 'decimal' && (right.kind === 'decimal' || right.kind === 'int'))
    return widenDecimal(left, right)
  if (left.kind === 'timestamp' && right.kind === 'date')
    return left.timezone ? undefined : { ...left, unit: isFiner(right, left) ? 'ms' : left.unit }
  if (left.kind === 'timestamp' && right.kind === 'timestamp') {
    // A zone only says how to show an instant, but a time without one is no instant.
    if (!left.timezone !== !right.timezone) return undefined
    return isFiner(right, left) ? { ...left, unit: right.unit } : left
  }
  if (left.kind === right.kind && 'unit' in left && 'unit' in right)
    return isFiner(right, left) ? right : left
  if (left.kind === 'binary' && /^(utf8|fixedSizeBinary)$/.test(right.kind)) return left
  if (right.kind === 'fixedSizeList' && /list$/i.test(left.kind)) return { kind: 'list' }
  return undefined
}

function widenDecimal(left: Of<'decimal'>, right: Of<'decimal' | 'int'>): DataType | undefined {
  const [rightDigits, rightScale] =
    right.kind === 'decimal'
      ? [right.precision - right.scale, right.scale]
      : [String(2n ** BigInt(right.bitWidth - Number(right.signed))).length, 0]
  const scale = Math.max(left.scale, rightScale)
  const precision = Math.max(left.precision - left.scale, rightDigits) + scale
  const bitWidth = precision > MOST_DIGITS_IN_128_BITS ? 256 : left.bitWidth
  return precision <= MOST_DIGITS ? { kind: 'decimal', bitWidth, precision, scale } : undefined
}

function isFiner(type: TemporalType, than: TemporalType): boolean {
  return NANOSECONDS[type.unit] < NANOSECONDS[than.unit]
}

export function scaleOf(type: DataType): number {
  return type.kind === 'decimal' ? type.scale : 0
}
