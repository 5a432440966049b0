// meta and explain, for several files.

import type { Dataset, DatasetReadOptions } from '../../dataset/types.js'
import { toJson } from '../../values/format-json.js'
import { formatCount, formatSize } from '../terminal/amounts.js'
import { formatPairs, formatTable } from '../terminal/table.js'

const FILE = { name: 'file' }
const numeric = (name: string) => ({ name, isNumeric: true })

export async function describeDataset(
  dataset: Dataset,
  { signal }: DatasetReadOptions,
  isJson: boolean,
  room: number | undefined,
): Promise<string> {
  // With no filter, every row is a candidate.
  const plan = await dataset.explain({ columns: [], signal })
  const files = dataset.files.map((file, at) => ({
    ...file,
    numRows: plan.files[at]?.candidateRows ?? 0,
  }))
  const numRows = files.reduce((sum, file) => sum + file.numRows, 0)
  if (isJson) return `${toJson({ numRows, files })}\n`
  const describeSize = (bytes: number): string =>
    Number.isNaN(bytes) ? 'unknown' : formatSize(bytes)
  const keys = new Set(files.flatMap(({ partition }) => Object.keys(partition)))
  const summary = [
    ['rows', formatCount(numRows)],
    ['columns', formatCount(dataset.schema.length)],
    ['files', formatCount(files.length)],
    ['row groups', formatCount(plan.rowGroups.length)],
    ['size', describeSize(files.reduce((sum, file) => sum + (file.byteLength ?? Number.NaN), 0))],
    ['partitioned by', [...keys].join(', ') || 'nothing'],
  ]
  const rows = files.map((file) => [
    formatCount(file.numRows),
    describeSize(file.byteLength ?? Number.NaN),
    file.path,
  ])
  return `${formatPairs(summary, room)}\n${formatTable([numeric('rows'), numeric('size'), FILE], rows, room)}`
}

export async function explainDataset(
  dataset: Dataset,
  options: DatasetReadOptions,
  isJson: boolean,
  room: number | undefined,
): Promise<string> {
  const plan = await dataset.explain(options)
  if (isJson) return `${toJson(plan)}\n`
  const { files, ranges } = plan
  const kept = files.filter(({ prunedBy }) => !prunedBy)
  const summary = [
    ['files', `${formatCount(kept.length)} of ${formatCount(files.length)}`],
    ['candidate rows', formatCount(kept.reduce((sum, file) => sum + file.candidateRows, 0))],
    ['bytes to fetch', formatSize(ranges.reduce((sum, { start, end }) => sum + end - start, 0))],
    ['ranges', formatCount(ranges.length)],
  ]
  const rows = files.map(({ path, candidateRows, prunedBy = '-' }) => [
    formatCount(candidateRows),
    prunedBy,
    path,
  ])
  return `${formatPairs(summary, room)}\n${formatTable([numeric('candidates'), { name: 'pruned by' }, FILE], rows, room)}`
}
