import { READERS } from '../readers/names.js'
import { type Cell, findResult, type Report, type SuiteReport, type Target } from '../results.js'
import { formatFigure, formatRatio, formatTarget } from './numbers.js'
import { writeTable } from './table.js'

/** A suite with so few workloads has one table for all its modes. */
const SHORT_TABLE_ROWS = 4

export function writeMarkdown(report: Report): string {
  const versions = Object.entries(report.versions).map((entry) => entry.join(' '))
  const targets = report.suites.flatMap((suite) => suite.targets)
  const blocks = [
    `Measured on ${report.date} on ${report.machine}, at scale ${report.scale}, with ` +
      `${versions.join(', ')}.`,
    "Figures are medians. In brackets is a figure over marquetry's: above 1x, marquetry is ahead.",
    ...report.suites.flatMap((suite) => writeSuite(suite, report)),
    ...(targets.length > 0 ? ['## Targets', writeTargets(targets)] : []),
  ]
  return `${blocks.join('\n\n')}\n`
}

function writeSuite(suite: SuiteReport, report: Report): string[] {
  const modes = new Set(suite.results.map(({ mode }) => mode))
  const isShort = new Set(suite.results.map(({ workload }) => workload)).size <= SHORT_TABLE_ROWS
  const failures = suite.results.flatMap(({ mode, workload, reader, failure }) =>
    failure ? [`- ${reader}, ${mode}, ${workload}: \`${failure.replaceAll('`', "'")}\``] : [],
  )
  return [
    `## ${suite.title}`,
    suite.method,
    ...(isShort ? [[...modes]] : [...modes].map((mode) => [mode])).map((group) =>
      writeModes(suite, group, report),
    ),
    ...(failures.length > 0 ? [failures.join('\n')] : []),
  ]
}

function writeModes(suite: SuiteReport, modes: string[], report: Report): string {
  const results = suite.results.filter(({ mode }) => modes.includes(mode))
  const readers = READERS.filter((name) => results.some(({ reader }) => reader === name))
  const rows = modes.flatMap((mode) =>
    report.workloads
      .filter(({ name }) =>
        results.some((result) => result.mode === mode && result.workload === name),
      )
      .map(({ name, rows }) => [
        modes.length > 1 ? `${mode}, ${name}` : name,
        ...readers.map((reader) => writeCell(suite, { mode, workload: name, reader }, rows)),
      ]),
  )
  const corner = modes.length > 1 ? suite.unit : `${modes[0]}, ${suite.unit}`
  return writeTable([corner, ...readers], rows, (column) => column > 0)
}

function writeCell({ results, unit }: SuiteReport, cell: Cell, rows: number): string {
  const result = findResult(results, cell)
  if (!result) return '–'
  if (result.median === undefined) return 'failed'
  const scale = { ms: 1, 'ns per row': 1e6 / rows, MB: 1e-6 }[result.unit ?? unit]
  const figure = formatFigure(result.median * scale) + (result.unit ? ` ${result.unit}` : '')
  const ours = findResult(results, { ...cell, reader: 'marquetry' })
  if (ours === result || !ours?.median) return figure
  return `${figure} (${formatRatio(result.median / ours.median)})`
}

function writeTargets(targets: Target[]): string {
  const rows = targets.map((target) => {
    const { label, range, atLeast, atMost, remark, unit } = target
    const suffix = unit ? ` ${unit}` : 'x'
    const goal = atLeast ? `≥ ${atLeast}${suffix}` : atMost ? `≤ ${atMost}${suffix}` : ''
    const bounds = range?.map(formatFigure).join(' to ') ?? ''
    return [label, formatTarget(target), bounds, goal, goal && judge(target), remark ?? '']
  })
  const header = ['Ratio', 'Measured', '95% range', 'Target', 'Verdict', 'On']
  return writeTable(header, rows, (column) => column > 0 && column < 4)
}

function judge({ ratio, range, atLeast = 0, atMost = Number.POSITIVE_INFINITY }: Target): string {
  const meets = (value: number) => value >= atLeast && value <= atMost
  const isClear = !range || meets(range[0]) === meets(range[1])
  return `${meets(ratio) ? 'met' : 'missed'}${isClear ? '' : ', within noise'}`
}
