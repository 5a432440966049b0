// Months since January 1970, for wall-clock times in nanoseconds. A Date refuses the far years, so
// these work within one era of 400 years.
import { DAYS_PER_ERA, NANOSECONDS } from '../../../src/js/values/units'
import { roundDown } from '../model/arithmetic'

const MONTHS_PER_ERA = 4800
const DAY_MILLISECONDS = 86_400_000

export function findMonth(wall: bigint): number {
  const days = Number(roundDown(wall, NANOSECONDS.day) / NANOSECONDS.day)
  const era = Math.floor(days / DAYS_PER_ERA)
  const date = new Date((days - era * DAYS_PER_ERA) * DAY_MILLISECONDS)
  return era * MONTHS_PER_ERA + 12 * (date.getUTCFullYear() - 1970) + date.getUTCMonth()
}

export function startMonth(month: number): bigint {
  const era = Math.floor(month / MONTHS_PER_ERA)
  const days = Date.UTC(1970, month - era * MONTHS_PER_ERA) / DAY_MILLISECONDS
  return BigInt(era * DAYS_PER_ERA + days) * NANOSECONDS.day
}
