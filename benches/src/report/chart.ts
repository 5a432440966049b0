// One panel per mode and one row per workload, with each reader's time over ours on a log scale.
import type { Reader } from '../readers/names.js'
import { findResult, type Report, type Result, RUNTIME_NAMES } from '../results.js'
import { DATA_WORKLOADS } from '../workloads.js'
import { formatFigure } from './numbers.js'

/** Shapes as well as colours tell the readers apart. Each is drawn around the origin. */
const MARKS: Partial<Record<Reader, string>> = {
  'parquet-wasm': '<circle r="4.5" fill="#0a84d0"/>',
  'parquet-wasm-ffi': '<circle r="3.8" fill="none" stroke="#0a84d0" stroke-width="1.6"/>',
  hyparquet: '<path d="M0-5.5 5.5 4.5h-11z" fill="#dd6b10"/>',
  'arrow-rs': '<path d="M0-5.5 5.5 0 0 5.5-5.5 0z" fill="#0a9e73"/>',
  pyarrow: '<path d="M-3.5-3.5h7v7h-7z" fill="none" stroke="#c060a0" stroke-width="1.6"/>',
  floor: '<path d="M-4-4 4 4M-4 4 4-4" stroke="#858c94" stroke-width="2"/>',
}

// It brings its own background, since a site's theme can differ from the system's.
const STYLE = `
svg { --paper: #fff; --ink: #1f2328; --faint: #59636e; --grid: #dde1e6 }
@media (prefers-color-scheme: dark) {
  svg { --paper: #0d1117; --ink: #e6edf3; --faint: #9ba5b0; --grid: #2d333b }
}
text { font: 12px system-ui, sans-serif; fill: var(--ink) }
.paper { fill: var(--paper) }
.title { font-weight: 600; font-size: 14px }
.faint { font-size: 11px; fill: var(--faint) }
.grid { stroke: var(--grid) }
.ours { stroke: var(--ink); stroke-width: 1.5 }`

/** There is room for the first three that were measured. */
const MODES = ['reused', 'cold', 'columns', 'streamed', 'whole']
const WIDTH = 920
const MARGIN = 16
const LABEL_WIDTH = 140
const TIME_WIDTH = 56
const ROW_HEIGHT = 22
const TOP = 92

interface Point {
  mode: string
  workload: string
  reader: Reader
  ratio: number
}

/** Undefined if the run has nothing to compare. */
export function drawChart(report: Report): string | undefined {
  const results = report.suites.find(({ name }) => name === 'read')?.results ?? []
  const measured = findPoints(results)
  const modes = MODES.filter((name) => measured.some(({ mode }) => mode === name)).slice(0, 3)
  const points = measured.filter(({ mode }) => modes.includes(mode))
  if (points.length === 0) return undefined

  const workloads = DATA_WORKLOADS.filter((name) =>
    points.some(({ workload }) => workload === name),
  )
  const panelWidth = (WIDTH - 2 * MARGIN - LABEL_WIDTH) / modes.length
  const height = TOP + workloads.length * ROW_HEIGHT + 32
  const title = `Time to read a file in ${RUNTIME_NAMES[report.runtime]}, as a multiple of marquetry's`
  return `${[
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${height}" width="${WIDTH}" height="${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}\n</style>`,
    `<rect class="paper" width="${WIDTH}" height="${height}" rx="6"/>`,
    text(MARGIN, 26, `${title} (further right is slower)`, 'class="title"'),
    ...drawLegend(points),
    ...workloads.map((name, row) => text(MARGIN, middleOf(row) + 4, name)),
    ...modes.flatMap((mode, index) => [
      `<g transform="translate(${Math.round(MARGIN + LABEL_WIDTH + index * panelWidth)})">`,
      ...drawPanel({ mode, workloads, points, results, width: panelWidth }),
      '</g>',
    ]),
    '</svg>',
  ].join('\n')}\n`
}

function findPoints(results: Result[]): Point[] {
  return results.flatMap(({ mode, workload, reader, median }) => {
    const ours = findResult(results, { mode, workload, reader: 'marquetry' })?.median
    const isShown = reader in MARKS && DATA_WORKLOADS.includes(workload)
    return isShown && median && ours ? [{ mode, workload, reader, ratio: median / ours }] : []
  })
}

function drawLegend(points: Point[]): string[] {
  const y = 48
  const readers = (Object.keys(MARKS) as Reader[]).filter((name) =>
    points.some(({ reader }) => reader === name),
  )
  const labels: Partial<Record<Reader, string>> = { pyarrow: 'pyarrow (native)' }
  return [
    line(MARGIN + 4, y - 7, MARGIN + 4, y + 7, 'ours'),
    text(MARGIN + 14, y + 4, 'marquetry'),
    ...readers.flatMap((reader, index) => {
      const x = MARGIN + 4 + (index + 1) * 130
      return [mark(reader, x, y), text(x + 11, y + 4, labels[reader] ?? reader)]
    }),
  ]
}

function drawPanel(panel: {
  mode: string
  workloads: string[]
  points: Point[]
  results: Result[]
  width: number
}): string[] {
  const { mode, workloads, points, results, width } = panel
  // In powers of two, and the same in every panel.
  const powers = points.map(({ ratio }) => Math.log2(ratio))
  const low = Math.floor(Math.min(-1, ...powers))
  const high = Math.ceil(Math.max(1, ...powers))
  const [left, right] = [TIME_WIDTH + 12, width - 12]
  const xOf = (power: number) => left + ((power - low) / (high - low)) * (right - left)
  const bottom = TOP + workloads.length * ROW_HEIGHT
  const step = Math.ceil(32 / (xOf(1) - xOf(0)))
  const ticks = Array.from({ length: high - low + 1 }, (_, index) => low + index)

  return [
    text(left, TOP - 10, mode, 'class="title"'),
    text(TIME_WIDTH, TOP - 10, 'our ms', 'class="faint" text-anchor="end"'),
    ...workloads.flatMap((workload, row) => {
      const ours = findResult(results, { mode, workload, reader: 'marquetry' })?.median
      const figure = ours === undefined ? 'failed' : formatFigure(ours)
      return [
        line(left, middleOf(row), right, middleOf(row), 'grid'),
        text(TIME_WIDTH, middleOf(row) + 4, figure, 'class="faint" text-anchor="end"'),
      ]
    }),
    ...ticks
      .filter((power) => power % step === 0)
      .flatMap((power) => {
        const label = power < 0 ? `1/${2 ** -power}` : `${2 ** power}x`
        return [
          line(xOf(power), TOP, xOf(power), bottom, power === 0 ? 'ours' : 'grid'),
          text(xOf(power), bottom + 16, label, 'class="faint" text-anchor="middle"'),
        ]
      }),
    ...points
      .filter((point) => point.mode === mode)
      .map(({ reader, workload, ratio }) =>
        mark(reader, xOf(Math.log2(ratio)), middleOf(workloads.indexOf(workload))),
      ),
  ]
}

function middleOf(row: number): number {
  return TOP + (row + 0.5) * ROW_HEIGHT
}

function mark(reader: Reader, x: number, y: number): string {
  return `<g transform="translate(${x.toFixed(1)} ${y})">${MARKS[reader]}</g>`
}

function line(x1: number, y1: number, x2: number, y2: number, style: string): string {
  return `<path class="${style}" d="M${x1.toFixed(1)} ${y1}L${x2.toFixed(1)} ${y2}"/>`
}

function text(x: number, y: number, content: string, attributes = ''): string {
  return `<text x="${x.toFixed(1)}" y="${y}" ${attributes}>${content}</text>`
}
