// Bins of whole seconds, hours, days or months on the column's own clock. Values are nanoseconds.
import { type Count, NANOSECONDS, type TemporalType } from '../../../../src/js/values/units'
import { roundDown } from '../../model/arithmetic'
import { plural } from '../../model/figures'
import { findMonth, startMonth } from '../../values/calendar'
import { findZone, formatTemporal } from '../../values/times'
import type { Zone } from '../../values/zones'
import type { Step } from './histogram'
import { listMultiples } from './number-steps'

const MINUTE = 60n * NANOSECONDS.s
const HOUR = 60n * MINUTE
const MONTH = 30.44 * Number(NANOSECONDS.day)
/** The 5th of January 1970. */
const MONDAY = 4n * NANOSECONDS.day

const FRACTIONS = [1, 2, 5, 10, 20, 50, 100, 200, 500]
const UNITS: [name: string, length: bigint, factors: number[]][] = [
  ['nanosecond', NANOSECONDS.ns, FRACTIONS],
  ['microsecond', NANOSECONDS.us, FRACTIONS],
  ['millisecond', NANOSECONDS.ms, FRACTIONS],
  ['second', NANOSECONDS.s, [1, 2, 5, 10, 15, 30]],
  ['minute', MINUTE, [1, 2, 5, 10, 15, 30]],
  ['hour', HOUR, [1, 2, 3, 6, 12]],
  ['day', NANOSECONDS.day, [1]],
  ['week', 7n * NANOSECONDS.day, [1]],
]

type Cut = Pick<Step, 'floor' | 'next'>

export function* listTimeSteps(type: TemporalType): Generator<Step> {
  const zone = findZone(type)
  const isInstant = type.kind !== 'time'
  const least = NANOSECONDS[type.kind === 'date' ? 'day' : type.unit]
  const format: Step['format'] = (edge) =>
    formatTemporal(BigInt(edge) / NANOSECONDS[type.unit], type)
  const formatDay: Step['format'] = (edge) => format(edge).replace(/ .*/, '')

  for (const [unit, length, factors] of UNITS) {
    for (const factor of length < least ? [] : factors) {
      const width = length * BigInt(factor)
      const origin = unit === 'week' ? MONDAY : 0n
      const floor = (wall: bigint): bigint => roundDown(wall - origin, width) + origin
      const isDays = length >= NANOSECONDS.day
      if (isDays && !isInstant) break
      yield {
        ...(width < HOUR ? cutEvenly(zone, width) : cutByClock(zone, floor, (at) => at + width)),
        width: Number(width),
        isBase: factors === FRACTIONS ? /^10*$/.test(String(factor)) : factor === 1 && !origin,
        isNamed: unit === 'day',
        name: nameLength(factor, unit),
        format: isDays ? formatDay : format,
      }
    }
  }
  // A time of day can be a duration in disguise, of any length.
  for (const [factor, power] of isInstant ? [] : listMultiples(2)) {
    const hours = factor * 10 ** power
    const width = BigInt(hours) * HOUR
    const name = nameLength(hours, 'hour')
    yield { ...cutEvenly(zone, width), width: Number(width), isBase: factor === 1, name, format }
  }

  const cutMonths = (months: number): Step => {
    // Decades start with a year that ends in 0.
    const first = (wall: bigint): number =>
      Math.floor((findMonth(wall) + 12 * 1970) / months) * months - 12 * 1970
    const floor = (wall: bigint): bigint => startMonth(first(wall))
    return {
      ...cutByClock(zone, floor, (wall) => startMonth(first(wall) + months)),
      width: months * MONTH,
      isBase: /^(1|120*)$/.test(String(months)),
      isNamed: months === 1 || months === 12,
      name: months < 12 ? nameLength(months, 'month') : nameLength(months / 12, 'year'),
      format: (edge) => formatDay(edge).slice(0, months < 12 ? -'-01'.length : -'-01-01'.length),
    }
  }
  yield* [1, 3].map(cutMonths)
  for (const [factor, power] of listMultiples()) yield cutMonths(12 * factor * 10 ** power)
}

function nameLength(count: number, unit: string): string {
  return count === 1 ? unit : plural(count, unit)
}

/** The two passes through an hour that autumn repeats have bins of their own. */
function cutEvenly(zone: Zone, width: bigint): Cut {
  return {
    floor(value) {
      const offset = zone.offsetAt(BigInt(value))
      return roundDown(BigInt(value) + offset, width) - offset
    },
    next: (start) => BigInt(start) + width,
  }
}

/** A day may have 23 or 25 hours. */
function cutByClock(
  zone: Zone,
  floor: (wall: bigint) => bigint,
  next: (wall: bigint) => bigint,
): Cut {
  const edges = new Map<bigint, [start: bigint, end: bigint]>()
  function findEdges(value: Count): [start: bigint, end: bigint] {
    const wall = floor(BigInt(value) + zone.offsetAt(BigInt(value)))
    if (!edges.has(wall)) edges.set(wall, [zone.findStart(wall), zone.findStart(next(wall))])
    return edges.get(wall) as [bigint, bigint]
  }
  return {
    floor(value) {
      const [start, end] = findEdges(value)
      // A clock that is set back across an edge does not reopen the bin before it.
      return value < end ? start : end
    },
    next: (start) => findEdges(start)[1],
  }
}
