// ISO 8601 text for counts of a unit. A Date would drop digits and refuse the far years.

import type { TimeUnit } from '../base/types.js'
import {
  type Count,
  DAYS_PER_ERA,
  isInfinite,
  PER_SECOND,
  SECONDS_PER_DAY,
  type TemporalType,
} from './units.js'

const TWO_DIGITS = Array.from({ length: 100 }, (_, number) => String(number).padStart(2, '0'))
const THREE_DIGITS = Array.from({ length: 1000 }, (_, number) => String(number).padStart(3, '0'))
const MOST_KEPT_DATES = 100_000

const dates = new Map<number, string>()
/** By the second of the day. */
const clocks = new Array<string | undefined>(SECONDS_PER_DAY)

/** A timestamp with a zone is given in UTC. A duration stays its count. */
export function asText(count: Count, type: TemporalType): string | Count {
  if (isInfinite(count, type)) return count < 0 ? '-infinity' : 'infinity'
  switch (type.kind) {
    case 'date':
      return formatDate(type.unit === 'day' ? Number(count) : splitDays(count, type.unit)[0])
    case 'time':
      return formatTime(count, type.unit)
    case 'timestamp':
      return formatTimestamp(count, type.unit) + (type.timezone ? 'Z' : '')
    default:
      return count
  }
}

function formatDate(days: number): string {
  let text = dates.get(days)
  if (text === undefined) {
    if (dates.size === MOST_KEPT_DATES) dates.clear()
    text = computeDate(days)
    dates.set(days, text)
  }
  return text
}

function computeDate(days: number): string {
  const era = Math.floor(days / DAYS_PER_ERA)
  const date = new Date((days - era * DAYS_PER_ERA) * SECONDS_PER_DAY * 1000)
  const year = date.getUTCFullYear() + 400 * era
  const digits = String(Math.abs(year))
  const isPlain = year >= 0 && year <= 9999
  const head = isPlain ? digits.padStart(4, '0') : (year < 0 ? '-' : '+') + digits.padStart(6, '0')
  return [head, TWO_DIGITS[date.getUTCMonth() + 1], TWO_DIGITS[date.getUTCDate()]].join('-')
}

export function formatTimestamp(count: Count, unit: TimeUnit): string {
  const [days, rest] = splitDays(count, unit)
  return `${formatDate(days)}T${formatTime(rest, unit)}`
}

function splitDays(count: Count, unit: TimeUnit): [days: number, rest: number] {
  const perDay = SECONDS_PER_DAY * PER_SECOND[unit]
  const [quotient, rest] = divide(count, perDay)
  return rest < 0 ? [quotient - 1, rest + perDay] : [quotient, rest]
}

/** fastparquet stores durations as times, which may be negative or longer than a day. */
function formatTime(count: Count, unit: TimeUnit): string {
  if (count < 0) return `-${formatTime(-count, unit)}`
  const [seconds, rest] = divide(count, PER_SECOND[unit])
  if (seconds >= SECONDS_PER_DAY) return computeClock(seconds) + formatFraction(rest | 0, unit)
  clocks[seconds] ??= computeClock(seconds)
  return clocks[seconds] + formatFraction(rest | 0, unit)
}

function computeClock(seconds: number): string {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60]
  return parts.map((part) => TWO_DIGITS[part] ?? part).join(':')
}

function formatFraction(count: number, unit: TimeUnit): string {
  if (unit === 's') return ''
  const last = THREE_DIGITS[count % 1000]
  if (unit === 'ms') return `.${last}`
  const middle = THREE_DIGITS[((count / 1000) | 0) % 1000]
  return unit === 'us' ? `.${middle}${last}` : `.${THREE_DIGITS[(count / 1e6) | 0]}${middle}${last}`
}

/** Towards zero. Bigints are slow, so they are kept for what a double would round. */
function divide(count: Count, divisor: number): [quotient: number, rest: number] {
  const number = Number(count)
  if (Number.isSafeInteger(number)) {
    const quotient = Math.trunc(number / divisor)
    return [quotient, number - quotient * divisor]
  }
  return [Number(BigInt(count) / BigInt(divisor)), Number(BigInt(count) % BigInt(divisor))]
}
