// From a filter's literal to a scalar of its column. A literal need not be a value of the column:
// 4.5 can be compared with integers. Each form in which rows give a value is a literal for it.

import { rejectValue } from '../../base/check.js'
import { classOf } from '../../base/describe.js'
import { roundToHalf } from '../../values/float16.js'
import { parseInterval } from '../../values/interval.js'
import {
  type Fraction,
  parseBytes,
  parseDecimal,
  parseInstant,
  parseTime,
  parseUuid,
} from '../../values/parse.js'
import { formatType } from '../../values/types.js'
import { INFINITE, NANOSECONDS } from '../../values/units.js'
import type { Column } from '../footer/columns.js'
import { divideUp, floatToScalar, nanosecondsPerStep, type Scalar } from './scalar.js'

/**
 * The scalar that equals the literal, or the first one above it. `null` is for a literal that no
 * comparison holds for, such as NaN.
 */
export type Position = Scalar | { below: bigint } | null

type Converter = [expected: string, convert: (literal: unknown) => Position | undefined]

/** Beyond every value that a column can hold. */
const FARTHEST = 10n ** 80n
const NOT_FINITE: unknown[] = ['NaN', 'Infinity', '-Infinity']

/** Gives a function that throws for a literal of the wrong kind, which `name` then describes. */
export function literalConverter(
  column: Column,
): (literal: unknown, name: () => string) => Position {
  const [expected, convert] = chooseConverter(column)
  return (literal, name) => {
    if (literal == null) rejectValue(name(), 'a value (only $eq and $ne take null)', literal)
    const position = convert(literal)
    if (position !== undefined) return position
    return rejectValue(
      name(),
      `${expected}, to compare with ${formatType(column.dataType)}`,
      literal,
    )
  }
}

function chooseConverter(column: Column): Converter {
  const type = column.dataType
  const number = 'a number or a bigint'
  switch (type.kind) {
    case 'bool':
      return ['true or false', (it) => (typeof it === 'boolean' ? BigInt(it) : undefined)]
    case 'int':
    case 'duration':
      if (type.kind === 'int' && type.bitWidth < 64) return [number, fromInteger]
      return [
        'a number, a bigint or its digits',
        (it) => fromInteger(typeof it === 'string' && /^-?\d{1,80}$/.test(it) ? BigInt(it) : it),
      ]
    case 'float':
      return [number, (it) => fromFloat(NOT_FINITE.includes(it) ? Number(it) : it, type.bitWidth)]
    case 'decimal':
      return ['a number, a bigint or decimal text', (it) => fromDecimal(it, type.scale)]
    case 'date':
    case 'timestamp': {
      const step = nanosecondsPerStep(column, type.unit)
      const infinity = column.physicalType === 'INT96' ? FARTHEST : INFINITE[type.kind]
      return [
        'a Date, an ISO string, a number of milliseconds or a bigint',
        (it) => {
          const [, sign] = (typeof it !== 'object' && /^(-?)infinity$/i.exec(String(it))) || []
          if (sign !== undefined) return sign ? -infinity : infinity
          return inSteps(toNanoseconds(it, NANOSECONDS[type.unit]), step)
        },
      ]
    }
    case 'time':
      return [
        `${number}, or text like "13:05:00"`,
        (it) =>
          typeof it === 'string' ? inSteps(parseTime(it), NANOSECONDS[type.unit]) : fromInteger(it),
      ]
    case 'null':
      return [
        'a literal',
        (it) => (Object(it) === it && !/Date|Uint8Array/.test(classOf(it)) ? undefined : null),
      ]
    case 'struct':
      return ['null, or a path to a field inside', () => undefined]
    case 'list':
    case 'fixedSizeList':
    case 'map':
      return ['null, or for the elements of a list or a map { $any: condition }', () => undefined]
    default:
      if (column.logicalType === 'UUID')
        return [
          "a UUID's text or bytes",
          (it) => fromBytes(typeof it === 'string' ? parseUuid(it) : it),
        ]
      return ['a string or a Uint8Array', (it) => fromBytes(parseFixed(it, column) ?? it)]
  }
}

/** The bytes of a fixed-size value, if the literal is their text: a duration, or `0x` and digits. */
function parseFixed(
  literal: unknown,
  { dataType: type, logicalType }: Column,
): Uint8Array | undefined {
  if (typeof literal !== 'string' || type.kind !== 'fixedSizeBinary') return undefined
  const bytes = (logicalType === 'INTERVAL' && parseInterval(literal)) || parseBytes(literal)
  return bytes?.length === type.byteWidth ? bytes : undefined
}

/**
 * A second value that the literal equals. Rows give '0x41' both for the byte 0x41, with
 * `values: 'json'`, and for these four characters, with `binaryAsString`.
 */
export function findSecondValue(literal: unknown, { dataType }: Column): Scalar | undefined {
  const isText = dataType.kind === 'binary' && typeof literal === 'string'
  return isText ? fromBytes(parseBytes(literal)) : undefined
}

function inSteps(value: Fraction | undefined, step: bigint): Position | undefined {
  if (!value) return undefined
  const divisor = value[1] * step
  return value[0] % divisor === 0n ? value[0] / divisor : { below: divideUp(value[0], divisor) }
}

function fromInteger(literal: unknown): Position | undefined {
  if (typeof literal === 'bigint') return literal
  if (typeof literal !== 'number') return undefined
  if (Number.isInteger(literal)) return BigInt(literal)
  if (Number.isNaN(literal)) return null
  if (Number.isFinite(literal)) return { below: BigInt(Math.ceil(literal)) }
  return literal < 0 ? -FARTHEST : FARTHEST
}

function fromFloat(literal: unknown, bitWidth: number): Position | undefined {
  if (typeof literal === 'bigint') {
    const nearest = Number(literal)
    const scalar = floatToScalar(nearest)
    return nearest < literal
      ? { below: scalar + 1n }
      : nearest > literal
        ? { below: scalar }
        : scalar
  }
  if (typeof literal !== 'number') return undefined
  const round = bitWidth === 16 ? roundToHalf : bitWidth === 32 ? Math.fround : Number
  return Number.isNaN(literal) ? null : floatToScalar(round(literal))
}

function fromDecimal(literal: unknown, scale: number): Position | undefined {
  if (typeof literal === 'number' && !Number.isFinite(literal)) return fromInteger(literal)
  const value = typeof literal === 'object' ? undefined : parseDecimal(String(literal))
  return value && inSteps([value[0] * 10n ** BigInt(scale), value[1]], 1n)
}

/** A bigint counts `unit`s. A number is milliseconds, and means its shortest digits. */
function toNanoseconds(literal: unknown, unit: bigint): Fraction | undefined {
  if (typeof literal === 'bigint') return [literal * unit, 1n]
  if (typeof literal === 'string') return parseInstant(literal)
  const number = classOf(literal) === 'Date' ? (literal as Date).getTime() : literal
  const milliseconds = typeof number === 'number' ? parseDecimal(String(number)) : undefined
  return milliseconds && [milliseconds[0] * NANOSECONDS.ms, milliseconds[1]]
}

export function fromBytes(literal: unknown): string | undefined {
  if (typeof literal === 'string')
    return /^[ -~]*$/.test(literal) ? literal : fromBytes(new TextEncoder().encode(literal))
  if (classOf(literal) !== 'Uint8Array') return undefined
  return Array.from(literal as Uint8Array, (byte) => String.fromCharCode(byte)).join('')
}
