// Writes the message of a dictionary without nulls, byte for byte as src/ipc/message.rs does. Its
// flatbuffer has a fixed shape, so it is a list of 32-bit words with the numbers filled in.
// https://github.com/apache/arrow/blob/main/format/Message.fbs

import { allocateBytes } from '../../base/bytes.js'
import type { MessageCopy } from '../scan/message.js'

const VERSION_5 = 4
const DICTIONARY_BATCH = 2
/** Up to the list of buffers, each of which adds two longs. */
const HEADER_BYTES = 144

/** `values` are the buffers that follow the validity. */
export function writeDictionaryBatch(
  id: number,
  length: number,
  values: Uint8Array[],
): MessageCopy {
  const buffers = [new Uint8Array(), ...values]
  const bodyStart = HEADER_BYTES + 16 * buffers.length
  let bodyLength = 0
  const places = buffers.map((buffer) => {
    const offset = bodyLength
    bodyLength += Math.ceil(buffer.length / 8) * 8
    return [offset, buffer.length] as const
  })
  // A table is its vtable, the distance back to that, and its fields.
  const header = [
    // The continuation marker, the length, and the offset to the root.
    [-1, bodyStart - 8, 16],
    // Message: version, header type, header, body length.
    [shorts(12, 24), shorts(4, 8), shorts(12, 16), 12],
    [VERSION_5, DICTIONARY_BATCH, 20, long(bodyLength)],
    // DictionaryBatch: padding, id, data.
    [shorts(8, 20), shorts(8, 16), 8],
    [0, long(id), 16],
    // RecordBatch: padding, length, nodes, buffers.
    [shorts(10, 24), shorts(8, 16), shorts(20, 0), 12],
    [0, long(length), 12, 32],
    // The two vectors, each after padding and its count.
    [0, 1, long(length), long(0)],
    [0, buffers.length, ...places.flat().map(long)],
  ]
  const bytes = allocateBytes(bodyStart + bodyLength)
  new Int32Array(bytes.buffer).set(header.flat(2))
  const bounds = places.flatMap(([offset, size], at) => {
    bytes.set(buffers[at] as Uint8Array, bodyStart + offset)
    return [bodyStart + offset, bodyStart + offset + size]
  })
  return { bytes, layout: { nodes: Uint32Array.of(length, 0), buffers: Uint32Array.from(bounds) } }
}

function shorts(first: number, second: number): number {
  return first | (second << 16)
}

function long(value: number): number[] {
  return [value, Math.floor(value / 2 ** 32)]
}
