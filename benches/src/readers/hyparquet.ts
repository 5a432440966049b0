import type { ColumnData, ParquetParsers, ParquetQueryFilter } from 'hyparquet'
import type { Emit, Task } from '../task.js'
import { emitRows } from './objects.js'

/** Integers, as in Arrow: its default of a Date is slower and drops microseconds. */
const parsers: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (value) => value,
  timestampFromMicroseconds: (value) => value,
  timestampFromNanoseconds: (value) => value,
  dateFromDays: (days) => days * 86_400_000,
}

/** As marquetry's `timestamp: 'number'`. */
const millisecondParsers: Partial<ParquetParsers> = {
  ...parsers,
  timestampFromMilliseconds: (value) => Number(value),
  timestampFromMicroseconds: (value) => Number(value) / 1e3,
  timestampFromNanoseconds: (value) => Number(value) / 1e6,
}

async function load() {
  const [library, { compressors }] = await Promise.all([
    import('hyparquet'),
    import('hyparquet-compressors'),
  ])
  return { ...library, settings: { compressors, parsers } }
}

export const streamed = streamChunks(emitChunk)

/** Only a check asks for `values`, which are the coordinates of its GeoJSON. */
export const geojson = streamChunks(
  ({ columnName, columnData }, emit) =>
    emit({
      column: columnName,
      get values() {
        return Array.from(columnData, ({ coordinates }) => coordinates)
      },
    }),
  { columns: ['geometry'] },
)

/** One row group at a time, the smallest unit that it decodes only once. */
function streamChunks(take: typeof emitChunk, options: { columns?: string[] } = {}): Task {
  return async ({ bytes }) => {
    const { parquetMetadata, parquetRead, settings } = await load()
    const file = bytes.buffer
    return async (emit) => {
      const metadata = parquetMetadata(file)
      const onChunk = (chunk: ColumnData) => take(chunk, emit)
      let rowStart = 0
      for (const group of metadata.row_groups) {
        const rowEnd = rowStart + Number(group.num_rows)
        await parquetRead({ ...settings, ...options, file, metadata, rowStart, rowEnd, onChunk })
        rowStart = rowEnd
      }
    }
  }
}

export const whole = readChunks(parsers)
export const columns = readChunks(millisecondParsers)

/** It is spared joining each column's chunks into one array. */
function readChunks(parsers: Partial<ParquetParsers>): Task {
  return async ({ bytes }) => {
    const { parquetRead, settings } = await load()
    return async (emit) => {
      const chunks: ColumnData[] = []
      const onChunk = (chunk: ColumnData) => chunks.push(chunk)
      await parquetRead({ ...settings, parsers, file: bytes.buffer, onChunk })
      for (const chunk of chunks.sort((a, b) => a.rowStart - b.rowStart)) emitChunk(chunk, emit)
    }
  }
}

export function filtered({ filter }: { filter: ParquetQueryFilter }): Task {
  return async ({ bytes }) => {
    const { parquetReadObjects, settings } = await load()
    return async (emit) =>
      emitRows(await parquetReadObjects({ ...settings, file: bytes.buffer, filter }), emit)
  }
}

/** The rows with the greatest values. Of equal ones, the last in the file comes first. */
export function top(orderBy: string, limit: number): Task {
  return async ({ bytes, workload }) => {
    const { parquetQuery, settings } = await load()
    return async (emit) => {
      const rowStart = workload.rows - limit
      const rows = await parquetQuery({ ...settings, file: bytes.buffer, orderBy, rowStart })
      emitRows(rows.reverse(), emit)
    }
  }
}

function emitChunk({ columnName, columnData }: ColumnData, emit: Emit): void {
  emit({ column: columnName, values: columnData })
}
