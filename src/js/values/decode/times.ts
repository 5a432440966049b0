import { ParquetError } from '../../base/error.js'
import { asText } from '../format-time.js'
import type { TypedArray } from '../shapes.js'
import { type Count, isInfinite, NANOSECONDS, type TemporalType } from '../units.js'
import { type Vector, viewAs } from '../vectors.js'
import type { Context, Reader } from './decoder.js'
import { narrowInteger } from './numbers.js'

/** Makes the value of a date, time, timestamp or duration from its exact count of the type's unit. */
export type TimeForm = (count: Count, type: TemporalType) => unknown

const DAY_MILLISECONDS = 86_400_000
const LAST_DATE = 100_000_000 * DAY_MILLISECONDS
/** A factor and a divisor, so that no constant is rounded. */
const TO_MILLISECONDS = {
  day: [DAY_MILLISECONDS, 1],
  s: [1000, 1],
  ms: [1, 1],
  us: [1, 1000],
  ns: [1, 1_000_000],
} as const

export const asBigInt: TimeForm = (count) => BigInt(count)

/** For a Variant, where the unit of timestamps can change from row to row. */
export const asNanoseconds: TimeForm = (count, { kind, unit }) =>
  BigInt(count) * (kind === 'timestamp' ? NANOSECONDS[unit] : 1n)

const asJsonInteger: TimeForm = (count) => narrowInteger(BigInt(count), { int64: 'json' })

/** Milliseconds since 1970, rounded once to the nearest double. */
export const asNumber: TimeForm = (count, type) => {
  if (isInfinite(count, type)) return Number(count) * Number.POSITIVE_INFINITY
  const [factor, divisor] = TO_MILLISECONDS[type.unit]
  if (divisor === 1 || Number.isSafeInteger(Number(count)))
    return (Number(count) * factor) / divisor
  const exact = BigInt(count)
  return Number(exact / BigInt(divisor)) + Number(exact % BigInt(divisor)) / divisor
}

export const asDate: TimeForm = (count, { unit }) => {
  if (unit === 'day') return toDate(Number(count) * DAY_MILLISECONDS)
  const nanoseconds = BigInt(count) * NANOSECONDS[unit]
  // Division rounds towards zero, and a time before 1970 must round down.
  const isRoundedUp = nanoseconds % NANOSECONDS.ms < 0n
  return toDate(Number(nanoseconds / NANOSECONDS.ms) - (isRoundedUp ? 1 : 0))
}

/** A time of day and a duration are no instants, and so neither a `Date` nor its milliseconds. */
export function chooseTimeForm({ kind }: TemporalType, { time, isJsonSafe }: Context): TimeForm {
  if (kind === 'duration') return isJsonSafe ? asJsonInteger : asBigInt
  if (kind === 'time') return isJsonSafe || time === asText ? asText : asBigInt
  return time
}

export function readTimes({ data }: Vector, type: TemporalType, form: TimeForm): Reader {
  const words = viewAs(Int32Array, data)
  if ('bitWidth' in type && type.bitWidth === 32)
    return (index) => form(words[index] as number, type)
  if (form === asDate && type.kind === 'timestamp' && type.unit !== 's') {
    return readDates(words, Number(NANOSECONDS.ms / NANOSECONDS[type.unit]))
  }
  const counts = viewAs(BigInt64Array, data)
  if (form === asBigInt) return readCounts(counts, words)
  return (index) => {
    // A double is quicker than a `bigint`, where it is exact.
    const count = (words[2 * index + 1] as number) * 2 ** 32 + ((words[2 * index] as number) >>> 0)
    return form(Number.isSafeInteger(count) ? count : (counts[index] as bigint), type)
  }
}

/** As `asNumber` for many slots, with no call for each. It leaves counts that need care to `read`. */
export function millisecondCopier({ data }: Vector, type: TemporalType, read: Reader) {
  const words = viewAs(Int32Array, data)
  const isNarrow = 'bitWidth' in type && type.bitWidth === 32
  const most = isNarrow ? 2 ** 31 - 2 : Number.MAX_SAFE_INTEGER
  const [factor, divisor] = TO_MILLISECONDS[type.unit]
  return (target: TypedArray, offset: number, start: number, end: number): void => {
    for (let at = start; at < end; at++) {
      const count = isNarrow
        ? (words[at] as number)
        : (words[2 * at + 1] as number) * 2 ** 32 + ((words[2 * at] as number) >>> 0)
      if (Math.abs(count) <= most) target[offset + at - start] = (count * factor) / divisor
      else target[offset + at - start] = read(at) as number
    }
  }
}

/** A run of equal counts shares one `bigint`, which is immutable. */
function readCounts(counts: BigInt64Array, words: Int32Array): Reader<bigint> {
  let lastIndex = 0
  let last = counts[0] as bigint
  return (index) => {
    const isSame =
      words[2 * index] === words[2 * lastIndex] && words[2 * index + 1] === words[2 * lastIndex + 1]
    if (!isSame) last = counts[index] as bigint
    lastIndex = index
    return last
  }
}

/** Long division over the two words of a count, which is exact in doubles and needs no `bigint`. */
function readDates(words: Int32Array, perMillisecond: number): Reader<Date> {
  return (index) => {
    const low = (words[2 * index] as number) >>> 0
    const high = words[2 * index + 1] as number
    const upper = Math.floor(high / perMillisecond)
    const rest = (high - upper * perMillisecond) * 2 ** 32 + low
    return toDate(upper * 2 ** 32 + Math.floor(rest / perMillisecond))
  }
}

function toDate(milliseconds: number): Date {
  if (Math.abs(milliseconds) <= LAST_DATE) return new Date(milliseconds)
  throw new ParquetError(
    'OUT_OF_RANGE',
    "A date or timestamp lies beyond the range of Date. Use timestamp: 'bigint', 'iso' or 'number'.",
  )
}
