// The figures of docs/performance.md, as blocks of Markdown.
import { READERS } from '../readers/names.js'
import { findResult, type Report, type Result, RUNTIME_NAMES } from '../results.js'
import { compareWithPeer, ours } from '../suites/ratios.js'
import { MODES } from '../suites/read.js'
import { DATA_WORKLOADS } from '../workloads.js'
import { formatFigure, formatRatio, formatTarget } from './numbers.js'
import { writeTable } from './table.js'

const PEERS = READERS.filter((name) => name !== 'marquetry' && name !== 'baseline')

function readsOf({ suites }: Report): Result[] {
  return suites.find(({ name }) => name === 'read')?.results ?? []
}

export function writeMeans(reports: Report[]): string {
  const rows = reports.flatMap((report) =>
    MODES.flatMap((mode) =>
      PEERS.flatMap((peer) => {
        const [mean, worst] = compareWithPeer(readsOf(report), peer, mode)
        if (!mean || !worst) return []
        const figures = [formatTarget(mean), formatTarget(worst), worst.remark ?? '']
        return [[RUNTIME_NAMES[report.runtime], mode, peer, ...figures]]
      }),
    ),
  )
  const header = ['Runtime', 'Mode', 'Against', 'Mean', 'Worst', 'On']
  return writeTable(header, rows, (column) => column === 3 || column === 4)
}

/** Our time in each mode, and after it each peer's time over that. */
export function writeFiles(report: Report): string {
  const results = readsOf(report)
  const columns = MODES.flatMap((mode) =>
    ['marquetry' as const, ...PEERS]
      .filter((name) => results.some((result) => result.mode === mode && result.reader === name))
      .map((reader) => ({ mode, reader })),
  )
  const rows = DATA_WORKLOADS.map((workload) => [
    workload,
    ...columns.map(({ mode, reader }) => {
      const time = findResult(results, { mode, workload, reader })?.median
      const ourTime = findResult(results, ours(mode, workload))?.median
      if (time === undefined || ourTime === undefined) return '–'
      return reader === 'marquetry' ? formatFigure(time) : formatRatio(time / ourTime)
    }),
  ])
  const header = columns.map(({ mode, reader }) =>
    reader === 'marquetry' ? `${mode}, ms` : reader,
  )
  return writeTable(['File', ...header], rows, (column) => column > 0)
}

/** The ratios of some suites, with a column for each runtime that measured any. */
export function writeRatios(reports: Report[], names: string[]): string {
  const columns = reports
    .map(({ runtime, suites }) => ({
      title: RUNTIME_NAMES[runtime],
      targets: suites.filter(({ name }) => names.includes(name)).flatMap(({ targets }) => targets),
    }))
    .filter(({ targets }) => targets.length > 0)
  if (columns.length === 0) return ''
  const labels = new Set(columns.flatMap(({ targets }) => targets.map(({ label }) => label)))
  const rows = [...labels].map((label) => [
    label,
    ...columns.map(({ targets }) => {
      const target = targets.find((item) => item.label === label)
      if (!target) return '–'
      return formatTarget(target) + (target.remark ? ` (${target.remark})` : '')
    }),
  ])
  return writeTable(['Figure', ...columns.map(({ title }) => title)], rows, (column) => column > 0)
}

export function writeSetup(reports: Report[]): string {
  const versions = Object.entries(Object.assign({}, ...reports.map(({ versions }) => versions)))
  const machines = new Set(reports.map(({ date, machine }) => `on ${date} on ${machine}`))
  const rounds = reports
    .flatMap(readsOf)
    .map(({ samples }) => samples.length)
    .sort((a, b) => a - b)
  const range = [...new Set([rounds[0], rounds.at(-1)])].join(' to ')
  return (
    `Measured ${[...machines].join(' and ')}, with ${range} rounds for each read of a file.\n` +
    `Versions: ${versions.map((entry) => entry.join(' ')).join(', ')}.`
  )
}
