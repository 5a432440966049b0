// Changes what a sound file claims about its values, and leaves the values as they are.
import { field, parseStruct, serialize } from '../damage/thrift.js'

/** The paths, from a ColumnChunk, to each structure's offset. Its length is the next field. */
const PLACES = { offsetIndex: [4], columnIndex: [6], bloomFilter: [3, 14] }

function locate(chunk, kind) {
  const parent = field(chunk.node, ...PLACES[kind].slice(0, -1))
  const id = PLACES[kind].at(-1)
  return [field(parent, id), field(parent, id + 1)]
}

export function columnOf(chunk) {
  return field(chunk.metadata, 3)
    .value.map(({ value }) => value.toString())
    .join('.')
}

/** A copy of a structure's bytes, if the chunk has one. */
export function bytesOf(anatomy, chunk, kind) {
  const [offset, length] = locate(chunk, kind).map((node) => node && Number(node.value))
  return offset && Buffer.from(anatomy.data.subarray(offset, offset + length))
}

export function replaceBytes(anatomy, chunk, kind, bytes) {
  const [offset, length] = locate(chunk, kind)
  offset.value = BigInt(anatomy.data.length)
  length.value = BigInt(bytes.length)
  anatomy.data = Buffer.concat([anatomy.data, bytes])
}

/** `edit` gets the index's fields by id. */
export function editColumnIndex(anatomy, chunk, edit) {
  const { root } = parseStruct(bytesOf(anatomy, chunk, 'columnIndex'), 0)
  edit(root.value)
  replaceBytes(anatomy, chunk, 'columnIndex', serialize(root))
}
