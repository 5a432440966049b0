// Exact text for counts of time, over the whole range of 64 bits.
const DIGITS: Record<string, number> = { s: 0, ms: 3, us: 6, ns: 9 }
const DAY = 86_400
/** The calendar repeats every 400 years, which brings any day within the reach of `Date`. */
const ERA_DAYS = 146_097

const zoneFormats = new Map<string, Intl.DateTimeFormat | undefined>()
const pad = (value: number | bigint, length = 2): string => String(value).padStart(length, '0')

export function parseTimeType(type: string): { unit: string; digits: number; zone?: string } {
  const [, unit = 's', zone] = /\[(\w+)(?:, (.*))?\]/s.exec(type) ?? []
  return { unit, digits: DIGITS[unit] ?? 0, zone }
}

export function formatDate(days: number): string {
  const eras = Math.floor(days / ERA_DAYS)
  const date = new Date((days - eras * ERA_DAYS) * DAY * 1000)
  const year = date.getUTCFullYear() + 400 * eras
  const sign = year < 0 ? '-' : year > 9999 ? '+' : ''
  return `${sign}${pad(Math.abs(year), 4)}-${pad(date.getUTCMonth() + 1)}-${pad(date.getUTCDate())}`
}

export function formatTime(count: bigint, type: string): string {
  if (count < 0n) return `-${formatTime(-count, type)}`
  const [seconds, fraction] = splitSeconds(count, parseTimeType(type).digits)
  return formatClock(Number(seconds)) + fraction
}

export function formatTimestamp(count: bigint, type: string): string {
  const { digits, zone } = parseTimeType(type)
  const [seconds, fraction] = splitSeconds(count, digits)
  const [shift, suffix] = zone ? findOffset(zone, Number(seconds)) : [0, '']
  const [days, clock] = divide(seconds + BigInt(shift), BigInt(DAY))
  return `${formatDate(Number(days))} ${formatClock(Number(clock))}${fraction}${suffix}`
}

function divide(count: bigint, divisor: bigint): [bigint, bigint] {
  const rest = ((count % divisor) + divisor) % divisor
  return [(count - rest) / divisor, rest]
}

function splitSeconds(count: bigint, digits: number): [bigint, string] {
  const [seconds, rest] = divide(count, 10n ** BigInt(digits))
  return [seconds, rest ? `.${pad(rest, digits)}` : '']
}

function formatClock(seconds: number): string {
  return `${pad(Math.floor(seconds / 3600))}:${pad(Math.floor(seconds / 60) % 60)}:${pad(seconds % 60)}`
}

/** A zone that the browser does not know, or a time beyond its tables, is shown in UTC. */
function findOffset(zone: string, seconds: number): [seconds: number, suffix: string] {
  if (zone === 'UTC' || Math.abs(seconds) > 8e12) return [0, 'Z']
  const text = /^[+-]/.test(zone) ? zone : findZoneFormat(zone)?.format(seconds * 1000)
  if (text === undefined) return [0, 'Z']
  const [suffix = '+00:00', sign, hours = 0, minutes = 0, rest = 0] =
    /([+-])(\d\d):(\d\d)(?::(\d\d))?$/.exec(text) ?? []
  const shift = 3600 * Number(hours) + 60 * Number(minutes) + Number(rest)
  return [sign === '-' ? -shift : shift, suffix]
}

function findZoneFormat(timeZone: string): Intl.DateTimeFormat | undefined {
  if (!zoneFormats.has(timeZone)) {
    try {
      const options = { timeZone, timeZoneName: 'longOffset' } as const
      zoneFormats.set(timeZone, new Intl.DateTimeFormat('en', options))
    } catch {
      zoneFormats.set(timeZone, undefined)
    }
  }
  return zoneFormats.get(timeZone)
}
