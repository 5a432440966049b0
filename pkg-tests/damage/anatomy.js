// A sound Parquet file taken apart, so that one part can change while the rest stays consistent.
import { field, parseStruct, serialize } from './thrift.js'

export class Anatomy {
  constructor(file) {
    const footerStart = file.length - 8 - file.readUInt32LE(file.length - 8)
    this.data = file.subarray(0, footerStart)
    this.footer = parseStruct(file, footerStart).root
    this.chunks = field(this.footer, 4).value.flatMap((group) =>
      field(group, 1).value.map((node) => ({ group, node, metadata: field(node, 3) })),
    )
  }

  codecs() {
    return this.chunks.map(({ metadata }) => Number(field(metadata, 4).value))
  }

  pages() {
    return this.chunks.flatMap((chunk) => {
      const number = (id) => Number(field(chunk.metadata, id)?.value ?? 0)
      const first = number(11) || number(9)
      const pages = []
      for (let start = first; start < first + number(7); start = pages.at(-1).end) {
        const { root: header, end: bodyStart } = parseStruct(this.data, start)
        const end = bodyStart + Number(field(header, 3).value)
        pages.push({ chunk, header, start, end, body: this.data.subarray(bodyStart, end) })
      }
      return pages
    })
  }

  /** Writes a page's header and body back, and mends the sizes and offsets that this moves. */
  replacePage({ chunk, header, start, end }, body) {
    const page = Buffer.concat([serialize(header), body])
    this.data = Buffer.concat([this.data.subarray(0, start), page, this.data.subarray(end)])
    const growth = BigInt(page.length - (end - start))
    field(chunk.metadata, 7).value += growth
    for (const { node } of this.chunks) {
      for (const path of [[4], [6], [3, 9], [3, 11], [3, 14]]) {
        const offset = field(node, ...path)
        if (offset?.value >= end) offset.value += growth
      }
    }
  }

  toBytes() {
    const footer = serialize(this.footer)
    const tail = Buffer.from('....PAR1')
    tail.writeUInt32LE(footer.length)
    return Buffer.concat([this.data, footer, tail])
  }
}
