// Writes what src/filter/predicate.rs reads. Numbers are little-endian u32s. A node is its kind
// (0 all, 1 any, 2 test) and its count of children or edges. A test goes on with its field and its
// flags, and each edge is a length and a key.

import { ORDINAL_BYTES, writeOrdinal } from '../footer/keys.js'
import type { Key } from './cells.js'
import type { Predicate } from './compile.js'

export function encodeFilter(root: Predicate): Uint8Array {
  const view = new DataView(new ArrayBuffer(measure(root)))
  let end = 0
  const put = (...numbers: number[]): void => {
    for (const number of numbers) {
      view.setUint32(end, number, true)
      end += 4
    }
  }
  const write = (predicate: Predicate): void => {
    if ('isAll' in predicate) {
      put(predicate.isAll ? 0 : 1, predicate.children.length)
      predicate.children.forEach(write)
      return
    }
    const { edges, lowest, nan, null: hasNull } = predicate.cells
    put(2, edges.length, predicate.field, (lowest ? 1 : 0) | (nan ? 2 : 0) | (hasNull ? 4 : 0))
    for (const edge of edges) {
      put(lengthOf(edge))
      if (typeof edge === 'bigint') writeOrdinal(view, end, edge)
      else for (let at = 0; at < edge.length; at++) view.setUint8(end + at, edge.charCodeAt(at))
      end += lengthOf(edge)
    }
  }
  write(root)
  return new Uint8Array(view.buffer)
}

function measure(predicate: Predicate): number {
  return 'isAll' in predicate
    ? predicate.children.reduce((sum, child) => sum + measure(child), 8)
    : predicate.cells.edges.reduce<number>((sum, edge) => sum + 4 + lengthOf(edge), 16)
}

function lengthOf(key: Key): number {
  return typeof key === 'bigint' ? ORDINAL_BYTES : key.length
}
