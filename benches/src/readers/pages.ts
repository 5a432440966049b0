export interface CompressedPage {
  /** Parquet's number for it. */
  codec: number
  start: number
  length: number
  /** When decompressed. */
  size: number
}

/** Thrift's fields by number, as hyparquet gives them. */
interface PageHeader {
  /** The uncompressed size. */
  field_2: number
  /** The compressed size. */
  field_3: number
  /** A v2 page: the lengths of its two kinds of levels, and whether it is compressed. */
  field_8?: { field_5: number; field_6: number; field_7?: boolean }
}

export async function findCompressedPages({
  buffer,
}: Uint8Array<ArrayBuffer>): Promise<CompressedPage[]> {
  const { parquetMetadata } = await import('hyparquet')
  const { CompressionCodecs } = await import('hyparquet/src/constants.js')
  const { deserializeTCompactProtocol } = await import('hyparquet/src/thrift.js')

  const pages: CompressedPage[] = []
  for (const group of parquetMetadata(buffer).row_groups) {
    for (const { meta_data: chunk } of group.columns) {
      if (!chunk || chunk.codec === 'UNCOMPRESSED') continue
      const codec = CompressionCodecs.indexOf(chunk.codec)
      const offset = Number(chunk.dictionary_page_offset || chunk.data_page_offset)
      const end = offset + Number(chunk.total_compressed_size)
      const reader = { view: new DataView(buffer), offset }
      while (reader.offset < end) {
        const header = deserializeTCompactProtocol(reader) as unknown as PageHeader
        const { field_2: size, field_3: length, field_8: v2 } = header
        const levels = v2 ? v2.field_5 + v2.field_6 : 0
        if (v2?.field_7 !== false) {
          const start = reader.offset + levels
          pages.push({ codec, start, length: length - levels, size: size - levels })
        }
        reader.offset += length
      }
    }
  }
  return pages
}
