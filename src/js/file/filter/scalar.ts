// One value of a column in a form that `<` compares: a literal, or a bound from the file.
// src/filter/scalar.rs is the other side.
//
// Strings and binary are their bytes, as a Latin-1 string. Every other value is an integer that is
// ordered as the value is: a decimal without its scale, a time as its count, and a float as the
// bits of its magnitude, negated if it is negative.

import type { Literal } from '../../base/types.js'
import { formatDecimal, formatUuid } from '../../values/format.js'
import { NANOSECONDS } from '../../values/units.js'
import { decodeUtf8 } from '../../values/utf8.js'
import type { Column } from '../footer/columns.js'

export type Scalar = bigint | string

/** NaN sorts above every number. */
export const NAN = 2n ** 63n - 1n
const WIDEST = 2n ** 255n

const float = /* @__PURE__ */ new Float64Array(1)
const floatBits = /* @__PURE__ */ new BigInt64Array(float.buffer)

export function floatToScalar(value: number): bigint {
  float[0] = Math.abs(value)
  return value < 0 ? -(floatBits[0] as bigint) : (floatBits[0] as bigint)
}

export function scalarToFloat(scalar: bigint): number {
  floatBits[0] = scalar < 0n ? (1n << 63n) - scalar : scalar
  return float[0] as number
}

/** The next string after any other is that with a zero byte added. */
export function successor(scalar: Scalar): Scalar {
  return typeof scalar === 'string' ? `${scalar}\0` : scalar + 1n
}

function fits64Bits(scalar: Scalar): boolean {
  return typeof scalar === 'bigint' && BigInt.asIntN(64, scalar) === scalar
}

export function encodedLength(scalar: Scalar): number {
  return typeof scalar === 'string' ? scalar.length : fits64Bits(scalar) ? 8 : 32
}

/** An integer is little-endian. One that is too wide lies beyond every value, and so saturates. */
export function encodeScalar(scalar: Scalar, view: DataView, start: number, length: number): void {
  if (typeof scalar === 'string') {
    for (let at = 0; at < length; at++) view.setUint8(start + at, scalar.charCodeAt(at))
  } else if (length === 8) {
    view.setBigInt64(start, scalar, true)
  } else {
    let rest = scalar < -WIDEST ? -WIDEST : scalar < WIDEST ? scalar : WIDEST - 1n
    for (let at = 0; at < length; at += 8, rest >>= 64n) view.setBigInt64(start + at, rest, true)
  }
}

/** The nanoseconds that the scalars of a date or timestamp column count. */
export function nanosecondsPerStep(column: Column, unit: keyof typeof NANOSECONDS): bigint {
  return column.physicalType === 'INT96' ? 1n : NANOSECONDS[unit]
}

/** The literal that a filter would take for an encoded bound. Any rounding is outwards. */
export function decodeBound(bytes: Uint8Array, column: Column, side: 'min' | 'max'): Literal {
  const type = column.dataType
  // A truncated bound can end inside a character.
  if (type.kind === 'utf8') return decodeUtf8(bytes) ?? bytes
  if (type.kind === 'binary' || type.kind === 'fixedSizeBinary')
    return column.logicalType === 'UUID' && bytes.length === 16 ? formatUuid(bytes) : bytes

  const bits = bytes.reduceRight((bits, byte) => (bits << 8n) | BigInt(byte), 0n)
  const scalar = BigInt.asIntN(256, bits)
  switch (type.kind) {
    case 'bool':
      return scalar !== 0n
    case 'float':
      return scalarToFloat(scalar)
    case 'decimal':
      return formatDecimal(scalar, type.scale)
    case 'date':
    case 'timestamp': {
      const nanoseconds = scalar * nanosecondsPerStep(column, type.unit)
      const divide = side === 'min' ? divideDown : divideUp
      const date = new Date(Number(divide(nanoseconds, NANOSECONDS.ms)))
      return Number.isNaN(date.getTime()) ? divide(nanoseconds, NANOSECONDS[type.unit]) : date
    }
    default:
      return column.physicalType === 'INT64' ? scalar : Number(scalar)
  }
}

export function divideDown(value: bigint, divisor: bigint): bigint {
  return value % divisor < 0n ? value / divisor - 1n : value / divisor
}

export function divideUp(value: bigint, divisor: bigint): bigint {
  return -divideDown(-value, divisor)
}
