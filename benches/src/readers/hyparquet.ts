import type { ColumnData, ParquetParsers } from 'hyparquet'
import type { Emit, Task } from '../task.js'

/** Integers, as in Arrow: its default of a Date is slower and drops microseconds. */
const parsers: Partial<ParquetParsers> = {
  timestampFromMilliseconds: (value) => value,
  timestampFromMicroseconds: (value) => value,
  timestampFromNanoseconds: (value) => value,
}

async function load() {
  const [library, { compressors }] = await Promise.all([
    import('hyparquet'),
    import('hyparquet-compressors'),
  ])
  return { ...library, settings: { compressors, parsers } }
}

/** One row group at a time, the smallest unit that it decodes only once. */
export const streamed: Task = async ({ bytes }) => {
  const { parquetMetadata, parquetRead, settings } = await load()
  const file = bytes.buffer
  return async (emit) => {
    const metadata = parquetMetadata(file)
    const onChunk = (chunk: ColumnData) => emitChunk(chunk, emit)
    let rowStart = 0
    for (const group of metadata.row_groups) {
      const rowEnd = rowStart + Number(group.num_rows)
      await parquetRead({ ...settings, file, metadata, rowStart, rowEnd, onChunk })
      rowStart = rowEnd
    }
  }
}

export const whole: Task = async ({ bytes }) => {
  const { parquetRead, settings } = await load()
  return async (emit) => {
    const chunks: ColumnData[] = []
    await parquetRead({ ...settings, file: bytes.buffer, onChunk: (chunk) => chunks.push(chunk) })
    for (const chunk of chunks.sort((a, b) => a.rowStart - b.rowStart)) emitChunk(chunk, emit)
  }
}

function emitChunk({ columnName, columnData }: ColumnData, emit: Emit): void {
  emit({ column: columnName, values: columnData })
}
