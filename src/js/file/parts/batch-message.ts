// Writes the message of a record batch or a dictionary, as src/ipc/message.rs does. Its flatbuffer
// has a fixed shape, so it is a list of 32-bit words with the numbers filled in.
// https://github.com/apache/arrow/blob/main/format/Message.fbs

import { platform } from '#platform'
import { allocateBytes } from '../../base/bytes.js'
import type { Message } from '../scan/message.js'

export const VERSION_5 = 4
const DICTIONARY_BATCH = 2
const RECORD_BATCH = 3

/** The arrays of a batch, in pre-order. */
export interface Body {
  /** The length and the null count of each. */
  nodes: number[]
  buffers: Uint8Array[]
}

/** With an `id`, the entries of that dictionary. The message views the buffers until it is taken. */
export function writeBatch(rows: number, { nodes, buffers }: Body, id?: number): Message {
  const places: number[] = []
  let bodyLength = 0
  for (const { length } of buffers) {
    places.push(bodyLength, length)
    bodyLength += Math.ceil(length / 8) * 8
  }
  // The continuation marker, the length, and the offset to the root.
  const words = [-1, 0, 16]
  const pushLongs = (values: number[]): void => {
    for (const value of values) words.push(value, Math.floor(value / 2 ** 32))
  }
  // A table is its vtable, the distance back to that, and its fields.
  // Message: version, header type, header, body length.
  words.push(shorts(12, 24), shorts(4, 8), shorts(12, 16), 12, VERSION_5)
  words.push(...(id === undefined ? [RECORD_BATCH, 28] : [DICTIONARY_BATCH, 20]))
  pushLongs([bodyLength])
  // Only padding, or a DictionaryBatch: padding, id, data.
  words.push(...(id === undefined ? [0] : [shorts(8, 20), shorts(8, 16), 8, 0, id, 0, 16]))
  // RecordBatch: padding, length, nodes, buffers.
  words.push(shorts(10, 24), shorts(8, 16), shorts(20, 0), 12, 0, rows, 0)
  words.push(12, 16 + 8 * nodes.length)
  // The two vectors, each after padding and its count.
  words.push(0, nodes.length / 2)
  pushLongs(nodes)
  words.push(0, buffers.length)
  pushLongs(places)
  const header = new Int32Array(words)
  const bodyStart = header.byteLength
  header[1] = bodyStart - 8
  const length = bodyStart + bodyLength

  const copyTo = (target: Uint8Array, offset: number): void => {
    target.set(new Uint8Array(header.buffer), offset)
    for (const [at, buffer] of buffers.entries()) {
      const start = offset + bodyStart + (places[2 * at] as number)
      target.set(buffer, start)
      for (let size = buffer.length; size % 8 !== 0; size++) target[start + size] = 0
    }
  }
  return {
    length,
    copyTo,
    copy(reused) {
      const bytes = reused?.take(length) ?? allocateBytes(length, platform.allocateDirty)
      copyTo(bytes, 0)
      return bytes
    },
    layout: () => ({
      nodes: Uint32Array.from(nodes),
      buffers: Uint32Array.from(
        places,
        (number, at) => bodyStart + number + (at % 2 ? (places[at - 1] as number) : 0),
      ),
    }),
  }
}

function shorts(first: number, second: number): number {
  return first | (second << 16)
}
