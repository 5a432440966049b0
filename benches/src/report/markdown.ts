import { READERS } from '../readers/names.js'
import { type Cell, findResult, type Report, type SuiteReport, type Target } from '../results.js'
import { formatFigure, formatRatio } from './numbers.js'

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
  const failures = suite.results.flatMap(({ mode, workload, reader, failure }) =>
    failure ? [`- ${reader}, ${mode}, ${workload}: \`${failure.replaceAll('`', "'")}\``] : [],
  )
  return [
    `## ${suite.title}`,
    suite.method,
    ...[...modes].map((mode) => writeMode(suite, mode, report)),
    ...(failures.length > 0 ? [failures.join('\n')] : []),
  ]
}

function writeMode(suite: SuiteReport, mode: string, report: Report): string {
  const results = suite.results.filter((result) => result.mode === mode)
  const readers = READERS.filter((name) => results.some(({ reader }) => reader === name))
  const rows = report.workloads
    .filter(({ name }) => results.some(({ workload }) => workload === name))
    .map(({ name, rows }) => [
      name,
      ...readers.map((reader) => writeCell(suite, { mode, workload: name, reader }, rows)),
    ])
  return writeTable([`${mode}, ${suite.unit}`, ...readers], rows, (column) => column > 0)
}

function writeCell({ results, unit }: SuiteReport, cell: Cell, rows: number): string {
  const result = findResult(results, cell)
  if (!result) return '–'
  if (result.median === undefined) return 'failed'
  const figure = formatFigure(result.median * { ms: 1, 'ns per row': 1e6 / rows, MB: 1e-6 }[unit])
  const ours = findResult(results, { ...cell, reader: 'marquetry' })
  if (ours === result || !ours?.median) return figure
  return `${figure} (${formatRatio(result.median / ours.median)})`
}

function writeTargets(targets: Target[]): string {
  const rows = targets.map((target) => {
    const { label, ratio, range, atLeast, atMost, remark } = target
    const goal = atLeast ? `≥ ${atLeast}x` : atMost ? `≤ ${atMost}x` : ''
    const bounds = range?.map(formatFigure).join(' to ') ?? ''
    return [label, formatRatio(ratio), bounds, goal, goal && judge(target), remark ?? '']
  })
  const header = ['Ratio', 'Measured', '95% range', 'Target', 'Verdict', 'On']
  return writeTable(header, rows, (column) => column > 0 && column < 4)
}

function judge({ ratio, range, atLeast = 0, atMost = Number.POSITIVE_INFINITY }: Target): string {
  const meets = (value: number) => value >= atLeast && value <= atMost
  const isClear = !range || meets(range[0]) === meets(range[1])
  return `${meets(ratio) ? 'met' : 'missed'}${isClear ? '' : ', within noise'}`
}

/** Padded, so that it reads in a terminal too. */
function writeTable(
  header: string[],
  rows: string[][],
  isRight: (column: number) => boolean,
): string {
  const widths = header.map((_, column) =>
    Math.max(3, ...[header, ...rows].map((row) => row[column]?.length ?? 0)),
  )
  const rule = widths.map((width, column) => (isRight(column) ? ':' : '').padStart(width, '-'))
  const pad = (text: string, column: number) =>
    text[isRight(column) ? 'padStart' : 'padEnd'](widths[column] as number)
  return [header, rule, ...rows].map((row) => `| ${row.map(pad).join(' | ')} |`).join('\n')
}
