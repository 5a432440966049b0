import type { ParquetFile, ReadOptions } from '../../base/types.js'
import { toJson } from '../../values/format-json.js'
import { formatCount, formatSize } from '../terminal/amounts.js'
import { formatPairs, formatTable } from '../terminal/table.js'

const HEADINGS = [
  ...['row group', 'rows', 'candidates'].map((name) => ({ name, isNumeric: true })),
  { name: 'pruned by' },
]

export async function explainRead(
  file: ParquetFile,
  options: ReadOptions,
  isJson: boolean,
  room: number | undefined,
): Promise<string> {
  const plan = await file.explain(options)
  if (isJson) return `${toJson(plan)}\n`
  const { ranges, rowGroups } = plan
  const share = (part: number, all: number): string => `${formatCount(part)} of ${formatCount(all)}`
  const candidates = rowGroups.reduce((sum, { candidateRows }) => sum + candidateRows, 0)
  const summary = [
    ['row groups', share(rowGroups.filter(({ prunedBy }) => !prunedBy).length, rowGroups.length)],
    ['candidate rows', share(candidates, file.numRows)],
    ['bytes to fetch', formatSize(ranges.reduce((sum, { start, end }) => sum + end - start, 0))],
    ['ranges', formatCount(ranges.length)],
  ]
  const rows = rowGroups.map(({ index, candidateRows, prunedBy = '-' }) => [
    String(index),
    formatCount(file.metadata.rowGroups[index]?.numRows ?? 0),
    formatCount(candidateRows),
    prunedBy,
  ])
  return `${formatPairs(summary, room)}\n${formatTable(HEADINGS, rows, room)}`
}
