import type { Literal, ParquetFile } from 'marquetry'
import { formatBytes as formatBinary } from '../../../src/js/values/format'
import { formatBytes } from '../model/figures'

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

export function describeChunk(file: ParquetFile, group: number, column: number) {
  const chunk = file.columnChunks(group)[column]
  const facts: [label: string, text: string][] = []
  if (!chunk) return facts
  const { min, max, nullCount } = chunk.statistics ?? {}
  const indexes = [chunk.hasPageIndex && 'page index', chunk.hasBloomFilter && 'Bloom filter']
  facts.push(
    ['Size', `${formatBytes(chunk.compressedSize)}, ${formatBytes(chunk.uncompressedSize)} raw`],
    ['Codec', chunk.codec],
    ['Encodings', chunk.encodings.join(', ')],
  )
  if (min !== undefined) facts.push(['Min', formatBound(min)])
  if (max !== undefined) facts.push(['Max', formatBound(max)])
  if (nullCount !== undefined) facts.push(['Nulls', nullCount.toLocaleString('en')])
  if (indexes.some(Boolean)) facts.push(['Indexes', indexes.filter(Boolean).join(', ')])
  return facts
}

function formatBound(bound: Literal): string {
  if (bound instanceof Date)
    return (
      bound
        .toJSON()
        ?.replace('T', ' ')
        .replace(/(\.000)?Z/, '') ?? ''
    )
  if (bound instanceof Uint8Array) return formatBinary(bound.subarray(0, 24))
  return String(bound).slice(0, 80)
}
