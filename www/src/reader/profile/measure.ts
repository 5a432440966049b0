// The summary of numbers and times: their range, their mean and a histogram.
import { formatDecimal } from '../../../../src/js/values/format'
import { type Count, isInfinite, NANOSECONDS } from '../../../../src/js/values/units'
import type { Field } from '../../model/fields'
import { type Fact, formatCount } from '../../model/figures'
import { formatFloat } from '../../values/format'
import { findZone, formatTemporal } from '../../values/times'
import { Histogram, type Steps } from './histogram'
import { type Mean, meanOfFloats, meanOfIntegers } from './mean'
import { listFloatSteps, listIntegerSteps } from './number-steps'
import type { Chart, Summary } from './summary'
import { listTimeSteps } from './time-steps'

interface Scale {
  /** Takes a value of rows with `timestamp: 'bigint'`. Undefined if it is not finite. */
  place(value: never): Count | undefined
  format(value: never): string
  steps: Steps
  mean?: Mean
  /** Follows the mean. */
  unit?: string
  zone?: string
}

/** Undefined for the other types. */
export function measure(field: Field): Summary | undefined {
  const scale = chooseScale(field)
  if (!scale) return undefined
  const histogram = new Histogram(scale.steps)
  let min: Count = Number.POSITIVE_INFINITY
  let max: Count = Number.NEGATIVE_INFINITY
  let [count, others] = [0, 0]
  return {
    add(given) {
      const value = scale.place(given as never)
      if (value === undefined) {
        others++
        return
      }
      if (value < min) min = value
      if (value > max) max = value
      histogram.add(value)
      scale.mean?.add(value)
      count++
    },
    finish() {
      const facts: Fact[] = []
      if (others) facts.push([scale.mean ? 'NaN or infinite' : 'Infinite', formatCount(others)])
      if (!count) return { facts }
      const [least, most] = [scale.format(min as never), scale.format(max as never)]
      const isConstant = min === max
      if (scale.mean) {
        const mean = isConstant ? least : scale.mean.format(count, min, max) + (scale.unit ?? '')
        facts.unshift(['Mean', mean])
      }
      facts.unshift(['Min', least], ['Max', most])
      const chart: Chart = isConstant
        ? { kind: 'top', bars: [{ label: least, count, condition: ['eq', least] }], isExact: true }
        : chartBins(histogram, scale)
      return { facts, chart }
    },
  }
}

function chooseScale({ dataType: type }: Field): Scale | undefined {
  const same = (value: Count): Count => value
  const ofIntegers = (format: (value: bigint) => string, scale = 0): Scale => ({
    place: same,
    format,
    steps: () => listIntegerSteps(format),
    mean: meanOfIntegers(scale),
  })
  switch (type.kind) {
    case 'int':
      return ofIntegers(String)
    case 'duration':
      return { ...ofIntegers((count) => formatTemporal(count, type)), unit: ` ${type.unit}` }
    case 'decimal':
      return {
        ...ofIntegers((unscaled) => formatDecimal(unscaled, type.scale), type.scale),
        place: (text: string) => BigInt(text.replace('.', '')),
      }
    case 'float':
      return {
        place: (value: number) => (Number.isFinite(value) ? value : undefined),
        format: (value: number) => formatFloat(value, type.bitWidth),
        steps: (magnitude) => listFloatSteps(type.bitWidth, magnitude),
        mean: meanOfFloats(type.bitWidth),
      }
    case 'date':
    case 'time':
    case 'timestamp': {
      const unit = NANOSECONDS[type.unit]
      return {
        place: (count: bigint) => (isInfinite(count, type) ? undefined : count * unit),
        format: (nanoseconds: bigint) => formatTemporal(nanoseconds / unit, type),
        steps: () => listTimeSteps(type),
        zone: type.kind === 'timestamp' && type.timezone ? findZone(type).name : undefined,
      }
    }
    default:
      return undefined
  }
}

function chartBins(histogram: Histogram, { zone }: Scale): Chart {
  const { bins, step } = histogram.finish()
  // The caption has the zone, and the day if there is only one.
  const days = new Set(bins.map(({ start }) => /^\S+(?= \d\d:)/.exec(start)?.[0]))
  const [day] = days.size === 1 ? days : []
  const shorten = (edge: string): string =>
    edge
      .slice(day ? day.length + 1 : 0)
      .replace(/(?<=\d:[\d:.]+)(Z|[+-].*)$/, '')
      .replace(/(?<=\d\d:\d\d):00$/, '')
  const caption = [step.name && `Rows per ${step.name}`, day && `on ${day}`, zone && `in ${zone}`]
  return {
    kind: 'histogram',
    caption: caption.filter(Boolean).join(' '),
    bars: bins.map(({ start, end, count }) => ({
      label: step.isNamed ? start : `${start} up to ${end}`,
      tick: shorten(start),
      count,
      condition: step.isNamed ? ['eq', start] : ['range', `${start}, ${end}`],
    })),
  }
}
