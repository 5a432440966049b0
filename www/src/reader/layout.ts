import type { Literal, ParquetFile } from 'marquetry'
import { describeFields, type Field } from '../model/fields'
import { formatBytes, formatCount } from '../model/figures'
import { formatValue, type Style } from '../values/format'
import { formatTemporal } from '../values/times'

export interface Place {
  group: number
  column: number
}

/** Where the chunks lie, row group by row group. */
export interface Layout {
  columns: string[]
  offsets: Float64Array
  sizes: Float64Array
}

export function readLayout(file: ParquetFile): Layout {
  const groups = file.metadata.rowGroups.length
  const columns = groups ? file.columnChunks(0).map(({ path }) => path.join('.')) : []
  const offsets = new Float64Array(groups * columns.length)
  const sizes = new Float64Array(offsets.length)
  for (let group = 0; group < groups; group++) {
    for (const [column, chunk] of file.columnChunks(group).entries()) {
      offsets[group * columns.length + column] = chunk.offset
      sizes[group * columns.length + column] = chunk.compressedSize
    }
  }
  return { columns, offsets, sizes }
}

export function describeChunk(
  file: ParquetFile,
  { group, column }: Place,
  binary: Style['binary'],
) {
  const chunk = file.columnChunks(group)[column]
  const facts: [label: string, text: string][] = []
  const field = listLeaves(describeFields(file.schema, file.metadata))[column]
  if (!chunk || !field) return facts
  const { min, max, nullCount } = chunk.statistics ?? {}
  const indexes = [chunk.hasPageIndex && 'page index', chunk.hasBloomFilter && 'Bloom filter']
  facts.push(
    ['Size', `${formatBytes(chunk.compressedSize)}, ${formatBytes(chunk.uncompressedSize)} raw`],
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
