// A key is a value as bytes that sort in the column's order. For strings and binary it is the
// value itself. Anything else is an integer, stored as 32 big-endian bytes after adding 2^255;
// a float's integer is the magnitude bits of its f64, negated if the sign is set.

import type { Literal } from '../../base/types.js'
import type { Column } from './columns.js'

const BIAS = 1n << 255n
export const ORDINAL_BYTES = 32
export const NANOS_PER_MILLI = 1_000_000n
const NANOS_PER_UNIT: Record<string, bigint> = {
  s: 1_000_000_000n,
  ms: NANOS_PER_MILLI,
  us: 1000n,
  ns: 1n,
}
export const NANOS_PER_DAY = 86_400_000_000_000n

export function nanosPerUnit(type: string): bigint {
  return NANOS_PER_UNIT[/\[(\w+)/.exec(type)?.[1] ?? ''] ?? 1n
}

export function decimalScale(type: string): number {
  return Number(/(\d+)\)/.exec(type)?.[1])
}

/** An ordinal too large for a key lies beyond every value, and so does the key it gets. */
export function writeOrdinal(view: DataView, start: number, ordinal: bigint): void {
  const biased = ordinal < -BIAS ? 0n : ordinal >= BIAS ? 2n * BIAS - 1n : ordinal + BIAS
  for (let at = ORDINAL_BYTES - 8, rest = biased; at >= 0; at -= 8, rest >>= 64n)
    view.setBigUint64(start + at, rest)
}

export function floatOrdinal(value: number): bigint {
  const magnitude = new BigInt64Array(Float64Array.of(Math.abs(value)).buffer)[0] as bigint
  return value < 0 ? -magnitude : magnitude
}

/** The literal that a filter would take for a bound. Any rounding is outwards. */
export function decodeBound(key: Uint8Array, column: Column, side: 'min' | 'max'): Literal {
  const { type } = column
  if (type === 'utf8') return decodeText(key)
  if (/^(fixed_size_)?binary/.test(type))
    return column.logicalType === 'UUID' ? formatUuid(key) : key

  const integer = BigInt(`0x${formatHex(key)}`) - BIAS
  if (type.startsWith('bool')) return integer !== 0n
  if (type.startsWith('float')) return decodeFloat(integer)
  if (type.startsWith('decimal')) return formatDecimal(integer, decimalScale(type))
  if (type.startsWith('date')) return roundToDate(integer * NANOS_PER_DAY, side) ?? integer
  if (type.startsWith('timestamp')) {
    const unit = nanosPerUnit(type)
    const nanos = column.physicalType === 'INT96' ? integer : integer * unit
    return roundToDate(nanos, side) ?? divideOutwards(nanos, unit, side)
  }
  return column.physicalType === 'INT64' ? integer : Number(integer)
}

/** A truncated bound can end inside a character. */
function decodeText(key: Uint8Array): string | Uint8Array {
  try {
    return strictDecoder().decode(key)
  } catch {
    return key
  }
}

let decoder: TextDecoder | undefined

function strictDecoder(): TextDecoder {
  decoder ??= new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })
  return decoder
}

function formatHex(bytes: Uint8Array): string {
  return bytes.reduce((hex, byte) => hex + byte.toString(16).padStart(2, '0'), '')
}

function formatUuid(key: Uint8Array): string | Uint8Array {
  return key.length === 16
    ? formatHex(key).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-')
    : key
}

function decodeFloat(integer: bigint): number {
  const view = new DataView(new ArrayBuffer(8))
  view.setBigUint64(0, integer < 0n ? (1n << 63n) - integer : integer)
  return view.getFloat64(0)
}

function formatDecimal(unscaled: bigint, scale: number): string {
  if (scale === 0) return String(unscaled)
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0')
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`
}

function roundToDate(nanos: bigint, side: 'min' | 'max'): Date | undefined {
  const date = new Date(Number(divideOutwards(nanos, NANOS_PER_MILLI, side)))
  return Number.isNaN(date.getTime()) ? undefined : date
}

/** Rounds down for a `min`, and up for a `max`. */
export function divideOutwards(value: bigint, divisor: bigint, side: 'min' | 'max'): bigint {
  const quotient = value / divisor
  const rest = value % divisor
  if (side === 'min') return rest < 0n ? quotient - 1n : quotient
  return rest > 0n ? quotient + 1n : quotient
}
