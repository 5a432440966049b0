import type { DataType } from '../base/types.js'

/** A date, time, timestamp or duration. */
export type TemporalType = Extract<DataType, { unit: string }> & { hasInfinities?: true }
/** Of a temporal type's unit. */
export type Count = number | bigint

/** In one of each unit of a `DataType`. */
export const NANOSECONDS = {
  day: 86_400_000_000_000n,
  s: 1_000_000_000n,
  ms: 1_000_000n,
  us: 1000n,
  ns: 1n,
}

/** The counts that DuckDB writes for an infinite date or timestamp. It negates them for -infinity. */
export const INFINITE = { date: 2n ** 31n - 1n, timestamp: 2n ** 63n - 1n }

export function isInfinite(count: Count, { kind, hasInfinities }: TemporalType): boolean {
  if (!hasInfinities || (-2e9 < count && count < (kind === 'date' ? 2e9 : 9e18))) return false
  return BigInt(count < 0 ? -count : count) === INFINITE[kind as keyof typeof INFINITE]
}

export const PER_SECOND = { s: 1, ms: 1000, us: 1_000_000, ns: 1_000_000_000 }
export const SECONDS_PER_DAY = 86_400
/** The Gregorian calendar repeats after 400 years. */
export const DAYS_PER_ERA = 146_097
