import type { DataType } from '../base/types.js'

/** A date, time, timestamp or duration. */
export type TemporalType = Extract<DataType, { unit: string }>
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

export const PER_SECOND = { s: 1, ms: 1000, us: 1_000_000, ns: 1_000_000_000 }
export const SECONDS_PER_DAY = 86_400
