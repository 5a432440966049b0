// The values of a fixed-width array as numbers, and back.

import { allocateBytes } from '../../base/bytes.js'
import type { DataType } from '../../base/types.js'
import { widenHalf } from '../../values/float16.js'
import { isSet, viewAs } from '../../values/vectors.js'

const SIGNED = { 1: Int8Array, 2: Int16Array, 4: Int32Array }
const UNSIGNED = { 1: Uint8Array, 2: Uint16Array, 4: Uint32Array }

/** The bytes of one value, or of one index into a dictionary. Not for booleans or strings. */
export function slotBytes(type: DataType): number {
  if (type.dictionary) return 4
  if ('bitWidth' in type) return type.bitWidth / 8
  return type.kind === 'fixedSizeBinary' ? type.byteWidth : 'unit' in type ? 8 : 0
}

/** The type of a dictionary's entries. */
export function entryType({ dictionary: _, ...type }: DataType): DataType {
  return type
}

function isUnsigned(type: DataType): boolean {
  return type.kind === 'int' && !type.signed
}

/** Whether a count of the type's unit, or a decimal without its scale, is one of its values. */
export function fitsType(count: bigint, type: DataType): boolean {
  if (type.kind === 'decimal') return (count < 0n ? -count : count) < 10n ** BigInt(type.precision)
  if (type.kind === 'bool' || type.kind === 'float') return true
  return count === BigInt[isUnsigned(type) ? 'asUintN' : 'asIntN'](8 * slotBytes(type), count)
}

/** A decimal is given without its scale, a time as its count, and a boolean as 0 or 1. */
export function numberReader(type: DataType, data: Uint8Array): (slot: number) => number | bigint {
  if (type.kind === 'bool') return (slot) => Number(isSet(data, slot))
  const width = slotBytes(type)
  if (width > 8) {
    const words = viewAs(BigUint64Array, data)
    const count = width / 8
    return (slot) => {
      let bits = 0n
      for (let at = count - 1; at >= 0; at--)
        bits = (bits << 64n) | (words[slot * count + at] as bigint)
      return BigInt.asIntN(8 * width, bits)
    }
  }
  const values = viewNumbers(type, data)
  if (type.kind === 'float' && width === 2)
    return (slot) => widenHalf((values[slot] as number) & 0xffff)
  return (slot) => values[slot] as number | bigint
}

/** For widths up to 8. A float16 is its bits. */
function viewNumbers(type: DataType, data: Uint8Array): Record<number, number | bigint> {
  const width = slotBytes(type) as 1 | 2 | 4 | 8
  if (type.kind === 'float' && width > 2)
    return width === 4 ? viewAs(Float32Array, data) : viewAs(Float64Array, data)
  if (width === 8)
    return isUnsigned(type) ? viewAs(BigUint64Array, data) : viewAs(BigInt64Array, data)
  return viewAs<Record<number, number>>((isUnsigned(type) ? UNSIGNED : SIGNED)[width], data)
}

/** The data of an array of numbers or counts. Each must fit, and the type must not be float16. */
export function writeNumbers(
  type: DataType,
  length: number,
  valueAt: (slot: number) => number | bigint,
): Uint8Array {
  const width = slotBytes(type)
  const data = allocateBytes(width * length)
  if (type.kind === 'float' || width < 8) {
    const values = viewNumbers(type, data)
    for (let slot = 0; slot < length; slot++) values[slot] = Number(valueAt(slot))
    return data
  }
  const halves = viewAs(Int32Array, data)
  const words = viewAs(BigInt64Array, data)
  const count = width / 8
  for (let slot = 0; slot < length; slot++) {
    const value = valueAt(slot)
    if (typeof value === 'number' && count === 1) {
      // Several times faster than by way of a bigint.
      halves[2 * slot] = value
      halves[2 * slot + 1] = Math.floor(value / 2 ** 32)
      continue
    }
    let rest = BigInt(value)
    for (let at = 0; at < count; at++, rest >>= 64n) words[slot * count + at] = rest
  }
  return data
}
