// Finds where a literal lies among the values of a column.

import { rejectValue } from '../../base/check.js'
import { classOf } from '../../base/describe.js'
import { roundToHalf } from '../../values/float16.js'
import { type Fraction, parseDecimal, parseInstant, parseTime } from '../../values/parse.js'
import type { Column } from '../footer/columns.js'
import {
  decimalScale,
  divideOutwards,
  floatOrdinal,
  NANOS_PER_DAY,
  NANOS_PER_MILLI,
  nanosPerUnit,
} from '../footer/keys.js'
import type { Position } from './cells.js'

/** Stands for NaN, which lies nowhere. */
export const UNORDERED = Symbol()

type Place = Position | typeof UNORDERED
type Locator = [expected: string, locate: (literal: unknown) => Place | undefined]

/** Beyond every value that a column can hold. */
const FARTHEST = 10n ** 80n

export function locate(literal: unknown, column: Column, name: string): Place {
  const [expected, locateLiteral] = chooseLocator(column)
  return (
    locateLiteral(literal) ??
    rejectValue(name, `${expected}, to compare with ${column.type}`, literal)
  )
}

function chooseLocator({ type, physicalType, logicalType }: Column): Locator {
  const number = 'a number or a bigint'
  const instant = 'a Date, an ISO string or a bigint'
  switch (/^[a-z_]+/.exec(type)?.[0]) {
    case 'bool':
      return [
        'true or false',
        (it) => (typeof it === 'boolean' ? among([BigInt(it), 1n]) : undefined),
      ]
    case 'int':
    case 'uint':
    case 'duration':
      return [number, locateInteger]
    case 'float':
      return [number, (it) => locateFloat(it, type)]
    case 'decimal':
      return ['a number, a bigint or decimal text', (it) => locateDecimal(it, decimalScale(type))]
    case 'date':
      return [instant, (it) => locateInstant(it, NANOS_PER_DAY, NANOS_PER_DAY)]
    case 'timestamp': {
      const unit = nanosPerUnit(type)
      return [instant, (it) => locateInstant(it, unit, physicalType === 'INT96' ? 1n : unit)]
    }
    case 'time':
      return [
        `${number}, or text like "13:05:00"`,
        (it) =>
          typeof it === 'string' ? among(parseTime(it), nanosPerUnit(type)) : locateInteger(it),
      ]
    case 'null':
      return [
        'a literal',
        (it) => (Object(it) === it && !/Date|Uint8Array/.test(classOf(it)) ? undefined : UNORDERED),
      ]
    case 'struct':
      return ['null, or a path to a field inside', () => undefined]
    default:
      return logicalType === 'UUID'
        ? ["a UUID's text or bytes", locateUuid]
        : ['a string or a Uint8Array', locateBytes]
  }
}

/** Among the whole multiples of `unit`. */
function among(value: Fraction | undefined, unit = 1n): Position | undefined {
  if (!value) return undefined
  const [numerator, denominator] = [value[0], value[1] * unit]
  return [
    divideOutwards(numerator, denominator, 'max'),
    divideOutwards(numerator, denominator, 'min') + 1n,
  ]
}

function locateInteger(literal: unknown): Place | undefined {
  if (typeof literal === 'bigint') return [literal, literal + 1n]
  if (typeof literal !== 'number') return undefined
  if (Number.isNaN(literal)) return UNORDERED
  if (!Number.isFinite(literal)) return among([literal < 0 ? -FARTHEST : FARTHEST, 1n])
  return [BigInt(Math.ceil(literal)), BigInt(Math.floor(literal)) + 1n]
}

function locateFloat(literal: unknown, type: string): Place | undefined {
  if (typeof literal === 'bigint') {
    const nearest = Number(literal)
    const ordinal = floatOrdinal(nearest)
    return [nearest < literal ? ordinal + 1n : ordinal, nearest > literal ? ordinal : ordinal + 1n]
  }
  if (typeof literal !== 'number') return undefined
  if (Number.isNaN(literal)) return UNORDERED
  const round = type === 'float16' ? roundToHalf : type === 'float32' ? Math.fround : Number
  return among([floatOrdinal(round(literal)), 1n])
}

function locateDecimal(literal: unknown, scale: number): Place | undefined {
  if (typeof literal === 'number' && !Number.isFinite(literal)) return locateInteger(literal)
  const value = /^(number|bigint|string)$/.test(typeof literal)
    ? parseDecimal(String(literal))
    : undefined
  return value && among([value[0] * 10n ** BigInt(scale), value[1]])
}

/** A bigint counts `unit`s, and the column's ordinals count `step`s. Both are in nanoseconds. */
function locateInstant(literal: unknown, unit: bigint, step: bigint): Place | undefined {
  if (typeof literal === 'bigint') return among([literal * unit, 1n], step)
  if (typeof literal === 'string') return among(parseInstant(literal), step)
  const millis = classOf(literal) === 'Date' ? (literal as Date).getTime() : Number.NaN
  return Number.isNaN(millis) ? undefined : among([BigInt(millis) * NANOS_PER_MILLI, 1n], step)
}

function locateBytes(literal: unknown): Place | undefined {
  const bytes = typeof literal === 'string' ? new TextEncoder().encode(literal) : literal
  if (classOf(bytes) !== 'Uint8Array') return undefined
  const key = Array.from(bytes as Uint8Array, (byte) => String.fromCharCode(byte)).join('')
  return [key, `${key}\0`]
}

function locateUuid(literal: unknown): Place | undefined {
  if (typeof literal !== 'string') return locateBytes(literal)
  const digits = literal.replaceAll('-', '')
  if (!/^[\da-f]{32}$/i.test(digits)) return undefined
  return locateBytes(
    Uint8Array.from(digits.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16)),
  )
}
