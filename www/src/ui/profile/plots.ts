import { axisY, barX, gridY, plot, rectY, ruleY, text } from '@observablehq/plot'
import { formatCount, formatShare } from '../../model/figures'
import type { Bin } from '../../reader/histogram'
import type { Profile } from '../../reader/profile'

const DAY_MILLISECONDS = 86_400_000
const LAST_DAY = 1e8
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact' })

export function drawProfile({ histogram, top, rows }: Profile, width: number): Element | undefined {
  let figure: Element | undefined
  if (histogram) figure = drawHistogram(histogram, width)
  else if (top?.values.length) figure = drawTopValues(top, rows, width)
  // The Content Security Policy refuses Plot's inline style sheet, so ours has its rules.
  figure?.querySelector('style')?.remove()
  return figure
}

function drawHistogram({ bins, axis }: NonNullable<Profile['histogram']>, width: number): Element {
  const isTime = axis === 'days' && bins.every(({ start }) => Math.abs(start) < LAST_DAY)
  const place = (edge: number) => (isTime ? new Date(Math.round(edge * DAY_MILLISECONDS)) : edge)
  const label = (edge: number): string => JSON.stringify(place(edge)).replaceAll('"', '')
  const most = Math.max(...bins.map(({ count }) => count))
  const ticks = Math.min(3, most)
  return plot({
    width,
    height: 150,
    marginTop: 10,
    marginLeft: 38,
    marginRight: 14,
    ariaLabel: 'Histogram',
    x: {
      ticks: 4,
      label: isTime || axis === 'number' ? null : axis,
      type: isTime ? 'utc' : 'linear',
    },
    y: { ticks, tickSize: 0, label: null, tickFormat: COMPACT.format },
    marks: [
      gridY({ ticks }),
      rectY(bins, {
        x1: ({ start }: Bin) => place(start),
        x2: ({ end }: Bin) => place(end),
        // A rare value still shows.
        y: ({ count }: Bin) => Math.max(count, most / 80),
        insetRight: 1,
        fill: 'var(--bar)',
        title: (bin: Bin) =>
          `${label(bin.start)} up to ${label(bin.end)}: ${formatCount(bin.count)}`,
      }),
      ruleY([0], { strokeOpacity: 0.4 }),
    ],
  })
}

function drawTopValues(top: NonNullable<Profile['top']>, rows: number, width: number): Element {
  const bars = top.values.map(([value, count], rank) => ({ value, count, rank }))
  type Bar = (typeof bars)[number]
  const prefix = top.isExact ? '' : '≥ '
  const label = (rank: number): string => {
    const value = bars[rank]?.value.replace(/\s/g, ' ') || '(empty)'
    return value.length > 16 ? `${value.slice(0, 15)}…` : value
  }
  const title = ({ value, count }: Bar): string => `${value}: ${prefix}${formatCount(count)}`
  return plot({
    width,
    height: 20 * bars.length,
    margin: 0,
    marginLeft: 14 + 7 * Math.max(...bars.map(({ rank }) => label(rank).length)),
    marginRight: 54,
    ariaLabel: 'Most frequent values',
    x: { axis: null },
    y: { type: 'band', padding: 0.3 },
    marks: [
      axisY({ tickSize: 0, tickPadding: 8, tickFormat: label, label: null, fill: 'var(--ink)' }),
      barX(bars, { x: 'count', y: 'rank', fill: 'var(--bar)', title }),
      text(bars, {
        x: 'count',
        y: 'rank',
        dx: 6,
        textAnchor: 'start',
        text: ({ count }: Bar) => prefix + formatShare(count, rows),
      }),
    ],
  })
}
