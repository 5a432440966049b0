// Text to values, with no rounding: the inverse of format.ts.

import { DAYS_PER_ERA, NANOSECONDS } from './units.js'

/** The denominator is positive. */
export type Fraction = [numerator: bigint, denominator: bigint]

/** Beyond any column's range or precision, and it bounds the powers of ten. */
const LARGEST_EXPONENT = 1000

export function parseDecimal(text: string): Fraction | undefined {
  const [, sign, whole = '', fraction = '', power = '0'] =
    /^([+-]?)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i.exec(text) ?? []
  const exponent = Number(power) - fraction.length
  if (whole + fraction === '' || Math.abs(exponent) > LARGEST_EXPONENT) return undefined
  const digits = BigInt(`${sign}${whole}${fraction}`)
  const scale = 10n ** BigInt(Math.abs(exponent))
  return exponent < 0 ? [digits, scale] : [digits * scale, 1n]
}

/** Nanoseconds since midnight. With its seconds, a time may lie outside the day, as fastparquet's do. */
export function parseTime(text: string): Fraction | undefined {
  const [, sign, hours, minutes, seconds] =
    /^(-?)(\d{2,10}):([0-5]\d)(?::([0-5]\d(?:\.\d+)?))?$/.exec(text) ?? []
  const rest = hours === undefined ? undefined : parseDecimal(seconds ?? '0')
  if (!rest || (!seconds && (sign || Number(hours) > 24))) return undefined
  const wholeSeconds = BigInt(Number(hours) * 3600 + Number(minutes) * 60)
  return [(wholeSeconds * rest[1] + rest[0]) * (sign ? -1n : 1n) * NANOSECONDS.s, rest[1]]
}

const INSTANT =
  /^(\d{4}|[+-]\d{6,12})(-\d\d-\d\d)(?:[T ]((?:[01]\d|2[0-4]):[\d:.]+)(?:Z|([+-])([01]\d|2[0-3])(?::?([0-5]\d))?)?)?$/i

/** Nanoseconds since 1970. `Date.parse` would drop digits, and take a time without a zone as local. */
export function parseInstant(text: string): Fraction | undefined {
  const [, year, day = '', clock = '00:00', sign, hours = '0', minutes = '0'] =
    INSTANT.exec(text) ?? []
  // The same day in the era that starts in 2000, since a Date refuses the far years.
  const eras = Math.floor(Number(year) / 400) - 5
  const midnight = new Date(`${Number(year) - 400 * eras}${day}T00:00:00Z`)
  const time = parseTime(clock)
  // The 30th of February becomes a day in March.
  if (!time || midnight.getUTCDate() !== Number(day.slice(-2))) return undefined
  const zone = (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * 60_000
  const start =
    BigInt(eras * DAYS_PER_ERA) * NANOSECONDS.day +
    BigInt(midnight.getTime() - zone) * NANOSECONDS.ms
  return [start * time[1] + time[0], time[1]]
}

/** `0x` and two digits for each byte. */
export function parseBytes(text: string): Uint8Array | undefined {
  if (!/^0x[\da-f]*$/i.test(text) || text.length % 2) return undefined
  return Uint8Array.from(text.slice(2).match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))
}

/** The hyphens are optional. */
export function parseUuid(text: string): Uint8Array | undefined {
  const digits = text.replaceAll('-', '')
  return digits.length === 32 ? parseBytes(`0x${digits}`) : undefined
}
