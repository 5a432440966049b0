import { ParquetError } from '../base/error.js'
import type { TimeUnit } from './ipc/schema.js'

/** Makes the values of the temporal types, at every depth, from their exact counts. */
export interface Times {
  timestamp(count: bigint, unit: TimeUnit, isUtc: boolean): unknown
  date(days: number): unknown
  time(count: bigint, unit: TimeUnit): unknown
  duration(count: bigint, unit: TimeUnit): unknown
  /** Takes over inside a Variant, where the unit can change from row to row. */
  inVariant?: Times
}

const NANOSECONDS = { s: 1_000_000_000n, ms: 1_000_000n, us: 1000n, ns: 1n }
const DAY_MILLISECONDS = 86_400_000
const LAST_DATE = 100_000_000 * DAY_MILLISECONDS

const counts = {
  time: (count: bigint): bigint => count,
  duration: (count: bigint): bigint => count,
}

export const AS_DATES: Times = {
  ...counts,
  timestamp(count, unit) {
    const nanoseconds = count * NANOSECONDS[unit]
    // Division rounds towards zero, and a time before 1970 must round down.
    const isRoundedUp = nanoseconds % NANOSECONDS.ms < 0n
    return toDate(Number(nanoseconds / NANOSECONDS.ms) - (isRoundedUp ? 1 : 0))
  },
  date: (days) => toDate(days * DAY_MILLISECONDS),
}

export const AS_BIGINTS: Times = {
  ...counts,
  timestamp: (count) => count,
  date: BigInt,
  inVariant: { ...counts, timestamp: (count, unit) => count * NANOSECONDS[unit], date: BigInt },
}

export function toDate(milliseconds: number): Date {
  if (Math.abs(milliseconds) <= LAST_DATE) return new Date(milliseconds)
  throw new ParquetError(
    'OUT_OF_RANGE',
    "A date or timestamp lies beyond the range of Date. Use timestamp: 'bigint'.",
  )
}
