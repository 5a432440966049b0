import type { GeometryInfo, ParquetFile, SchemaField } from '../../base/types.js'
import { toJson } from '../../values/format-json.js'
import { findCrsCode } from '../geometry.js'
import { formatCount, formatSize } from '../terminal/amounts.js'
import { escapeControls } from '../terminal/escape.js'
import { formatPairs, formatTable, type Heading } from '../terminal/table.js'
import { shorten } from '../terminal/width.js'
import { startStatistics } from './statistics.js'

interface Sizes {
  compressedSize: number
  uncompressedSize: number
}

interface ColumnTotals extends Sizes {
  path: string
  codecs: Set<string>
  encodings: Set<string>
}

const text = (name: string): Heading => ({ name })
const numeric = (name: string): Heading => ({ name, isNumeric: true })
const SIZE_HEADINGS = [numeric('stored'), numeric('unpacked')]
/** A stored Arrow schema alone is kilobytes of base64. */
const WIDEST_VALUE = 60

export function describeFile(
  file: ParquetFile,
  isJson: boolean,
  room: number | undefined,
): Iterable<string> {
  if (isJson) return describeAsJson(file)
  const sections = [summarize, listColumns, listGeometries, listRowGroups, listKeyValues]
  const tables = sections.map((section) => section(file, room))
  return [tables.filter(Boolean).join('\n')]
}

/** A row group at a time: a footer can describe millions of chunks. */
function* describeAsJson(file: ParquetFile): Generator<string> {
  const { rowGroups, byteLength, createdBy, keyValue } = file.metadata
  const found = findGeometries(file.schema)
  const geometry = found.length > 0 ? new Map(found) : undefined
  const summary = toJson({ numRows: file.numRows, byteLength, createdBy, keyValue, geometry })
  yield `${summary.slice(0, -1)},"rowGroups":[`
  for (const [index, group] of rowGroups.entries())
    yield (index > 0 ? ',' : '') + toJson({ ...group, columnChunks: file.columnChunks(index) })
  yield ']}\n'
}

function summarize({ numRows, schema, metadata }: ParquetFile, room: number | undefined): string {
  const { byteLength, createdBy, rowGroups } = metadata
  const rows = [
    ['rows', formatCount(numRows)],
    ['columns', formatCount(schema.length)],
    ['row groups', formatCount(rowGroups.length)],
    ['size', byteLength === undefined ? 'unknown' : formatSize(byteLength)],
    ['created by', createdBy ?? 'unknown'],
  ]
  return formatPairs(rows, room)
}

function listColumns(file: ParquetFile, room: number | undefined): string {
  const columns: ColumnTotals[] = []
  const statistics = startStatistics(file.schema)
  for (const [group, { numRows }] of file.metadata.rowGroups.entries()) {
    for (const [index, chunk] of file.columnChunks(group).entries()) {
      columns[index] ??= {
        path: chunk.path.join('.'),
        codecs: new Set(),
        encodings: new Set(),
        compressedSize: 0,
        uncompressedSize: 0,
      }
      const totals = columns[index]
      statistics[index]?.add(chunk, numRows)
      totals.codecs.add(chunk.codec)
      for (const encoding of chunk.encodings) totals.encodings.add(encoding)
      totals.compressedSize += chunk.compressedSize
      totals.uncompressedSize += chunk.uncompressedSize
    }
  }
  const rows = columns.map((totals) => [
    totals.path,
    ...formatSizes(totals),
    [...totals.codecs].join(' '),
    [...totals.encodings].join(' '),
  ])
  const bounds = columns.map(({ path }, index) => [
    path,
    ...(statistics[index]?.cells() ?? []).map((cell) =>
      shorten(escapeControls(cell), WIDEST_VALUE),
    ),
  ])
  const tables = [
    section([text('column'), ...SIZE_HEADINGS, text('codec'), text('encodings')], rows, room),
    // A writer may cut or widen a bound, so it need not be a value of the column.
    section([text('column'), numeric('nulls'), text('min >='), text('max <=')], bounds, room),
  ]
  return tables.filter(Boolean).join('\n')
}

function findGeometries(fields: SchemaField[], prefix = ''): [path: string, GeometryInfo][] {
  return fields.flatMap(({ name, geometry, children }) =>
    geometry ? [[prefix + name, geometry]] : findGeometries(children, `${prefix}${name}.`),
  )
}

function listGeometries({ schema }: ParquetFile, room: number | undefined): string {
  const rows = findGeometries(schema).map(([path, geometry]) => {
    const { encoding, types, crs, edges, bbox } = geometry
    const crsName = typeof crs === 'string' ? crs : (findCrsCode(geometry) ?? crs?.name)
    const long = [types.join(', '), typeof crsName === 'string' ? crsName : '', edges]
    const cells = long.map((cell) => shorten(escapeControls(cell || 'unknown'), WIDEST_VALUE))
    return [path, encoding, ...cells, bbox?.join(',') ?? 'unknown']
  })
  return section(['geometry', 'encoding', 'types', 'crs', 'edges', 'bbox'].map(text), rows, room)
}

function listRowGroups({ metadata }: ParquetFile, room: number | undefined): string {
  const rows = metadata.rowGroups.map((group, index) => [
    String(index),
    formatCount(group.numRows),
    ...formatSizes(group),
  ])
  return section([numeric('row group'), numeric('rows'), ...SIZE_HEADINGS], rows, room)
}

function listKeyValues({ metadata }: ParquetFile, room: number | undefined): string {
  const rows = Array.from(metadata.keyValue, ([key, value]) => [
    key,
    shorten(escapeControls(value ?? 'null'), WIDEST_VALUE),
  ])
  return section([text('key'), text('value')], rows, room)
}

function section(headings: Heading[], rows: string[][], room: number | undefined): string {
  return rows.length === 0 ? '' : formatTable(headings, rows, room)
}

function formatSizes({ compressedSize, uncompressedSize }: Sizes): string[] {
  return [formatSize(compressedSize), formatSize(uncompressedSize)]
}
