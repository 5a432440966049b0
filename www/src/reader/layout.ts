import type { Literal, ParquetFile, ReadOptions } from 'marquetry'
import { describeFields, type Field } from '../model/fields'
import { type Fact, formatCount, formatSize } from '../model/figures'
import { mergeRanges, type Range } from '../model/ranges'
import { formatValue, type Style } from '../values/format'
import { formatTemporal } from '../values/times'
import type { Member } from './opener'

export interface Place {
  group: number
  column: number
}

/** Where the chunks lie, row group by row group. */
export interface Layout {
  columns: string[]
  groupRows: number[]
  offsets: Float64Array
  sizes: Float64Array
  /** Of each column's chunks, and of all. */
  totals: number[]
  total: number
}

export function readLayout(file: ParquetFile): Layout {
  const groupRows = file.metadata.rowGroups.map(({ numRows }) => numRows)
  const groups = groupRows.length
  const columns = groups ? file.columnChunks(0).map(({ path }) => path.join('.')) : []
  const offsets = new Float64Array(groups * columns.length)
  const sizes = new Float64Array(offsets.length)
  const totals = columns.map(() => 0)
  for (let group = 0; group < groups; group++) {
    for (const [column, chunk] of file.columnChunks(group).entries()) {
      offsets[group * columns.length + column] = chunk.offset
      sizes[group * columns.length + column] = chunk.compressedSize
      totals[column] = (totals[column] as number) + chunk.compressedSize
    }
  }
  return {
    columns,
    groupRows,
    offsets,
    sizes,
    totals,
    total: totals.reduce((sum, size) => sum + size, 0),
  }
}

/** The bytes that a filter leaves to be read of some row groups. The rest are pruned pages. */
export async function findLiveRanges(
  { openAlone }: Member,
  { rowGroups, ...options }: Pick<ReadOptions, 'filter' | 'rowGroups' | 'signal'>,
): Promise<Range[]> {
  const data = await openAlone()
  const { ranges } = await ('files' in data
    ? data.explain(options)
    : data.explain({ ...options, rowGroups }))
  return mergeRanges(ranges.map(({ start, end }) => [start, end]))
}

export function describeChunk(
  file: ParquetFile,
  { group, column }: Place,
  binary: Style['binary'],
): Fact[] {
  const chunk = file.columnChunks(group)[column]
  const facts: Fact[] = []
  const field = listLeaves(describeFields(file.schema, file.metadata))[column]
  if (!chunk || !field) return facts
  if (chunk.encrypted) return [['Encrypted', 'Its key has not been used']]
  const { min, max, nullCount } = chunk.statistics ?? {}
  const indexes = [chunk.hasPageIndex && 'page index', chunk.hasBloomFilter && 'Bloom filter']
  facts.push(
    ['Size', `${formatSize(chunk.compressedSize)}, ${formatSize(chunk.uncompressedSize)} raw`],
    ['Codec', chunk.codec],
    ['Encodings', chunk.encodings.join(', ')],
  )
  if (min !== undefined) facts.push(['Lower bound', formatBound(min, field, binary)])
  if (max !== undefined) facts.push(['Upper bound', formatBound(max, field, binary)])
  if (nullCount !== undefined) facts.push(['Nulls', formatCount(nullCount)])
  if (indexes.some(Boolean)) facts.push(['Indexes', indexes.filter(Boolean).join(', ')])
  return facts
}

function listLeaves(fields: Field[]): Field[] {
  return fields.flatMap((field) => (field.physicalType ? field : listLeaves(field.children)))
}

/** As the grid shows the column's values. A `Date` has been rounded outwards to the millisecond. */
function formatBound(bound: Literal, field: Field, binary: Style['binary']): string {
  const type = field.dataType
  if (!('unit' in type)) return formatValue(bound, field, { limit: 80, binary })
  if (!(bound instanceof Date)) return formatTemporal(BigInt(bound as number | bigint), type)
  return formatTemporal(BigInt(+bound), { ...type, unit: 'ms', hasInfinities: undefined })
}
