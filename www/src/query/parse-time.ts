// Dates and times as the grid shows them, or with their ends left out.
import { formatTimestamp } from '../../../src/js/values/format-time'
import { parseInstant, parseTime } from '../../../src/js/values/parse'
import { NANOSECONDS, type TemporalType } from '../../../src/js/values/units'
import type { Field } from '../model/fields'
import { findMonth, startMonth } from '../values/calendar'
import { findZone } from '../values/times'
import { parseOffset } from '../values/zones'
import { exactly, justBelow, type Typed } from './typed'

const MINUTE = 60n * NANOSECONDS.s
const INSTANT =
  /^(?:(\d{4})|([+-])(\d{4,12}))(?:(-\d\d)(?:(-\d\d)(?:(?:T|\s+)(\d?\d:\d\d)(:[\d.]+)?\s*(Z|UTC|[+-](?:[01]\d|2[0-3])(?::?[0-5]\d){0,2})?)?)?)?$/i

/** A year, a month or a day is all of that period. Without an offset, it is in the column's zone. */
export function parseTypedInstant(text: string, field: Field): Typed | undefined {
  const type = field.dataType as TemporalType
  if (/^-?infinity$/i.test(text)) return exactly(text.toLowerCase())
  const [isMatch, plainYear, sign, farYear, month, day, minute, second = '', offset] =
    INSTANT.exec(text) ?? []
  if (!isMatch) return undefined
  const year = plainYear ?? `${sign}${farYear?.padStart(6, '0')}`
  const clock = (minute ?? '0:00').padStart(5, '0') + second
  const parsed = parseInstant(`${year}${month ?? '-01'}${day ?? '-01'}T${clock}`)
  if (!parsed) return undefined
  const wall = parsed[0] / parsed[1]
  const zone = findZone(type)
  const toLiteral = (instant: bigint): string => formatLiteral(instant, type)

  if (minute) {
    const instants = offset ? [wall - parseOffset(offset)] : zone.findInstants(wall)
    if (instants[0] === undefined) return justBelow(toLiteral(zone.findStart(wall)))
    const first = toLiteral(instants[0])
    // INT96 has nanoseconds, which the grid leaves out.
    if (second && field.physicalType !== 'INT96')
      return { literals: instants.map(toLiteral), first }
    const length = second ? NANOSECONDS[type.unit] : MINUTE
    const tests = instants.map((start) => ({
      $gte: toLiteral(start),
      $lt: toLiteral(start + length),
    }))
    return { literals: [], tests, first, end: second ? tests[0]?.$lt : undefined }
  }
  const first = toLiteral(zone.findStart(wall))
  if (day && type.unit === 'day') return exactly(first)
  const next = day ? wall + NANOSECONDS.day : startMonth(findMonth(wall) + (month ? 1 : 12))
  const end = toLiteral(zone.findStart(next))
  return { literals: [], tests: [{ $gte: first, $lt: end }], first, end }
}

export function parseTypedClock(text: string): Typed | undefined {
  const clock = text.replace(/^\d:/, '0$&')
  if (!parseTime(clock)) return undefined
  if (clock.split(':').length > 2) return exactly(clock)
  const minute = { $gte: clock, $lte: `${clock}:59.999999999` }
  return { literals: [], tests: [minute], first: clock }
}

/** The shortest ISO 8601 text, since "Copy as code" shows it. */
function formatLiteral(instant: bigint, type: TemporalType): string {
  const text = formatTimestamp(instant, 'ns').replace(/\.?0+$/, '')
  return type.kind === 'timestamp' && type.timezone ? `${text}Z` : text.replace(/T00:00:00$/, '')
}
