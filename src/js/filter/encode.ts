// Writes what src/filter/predicate.rs reads. Numbers are little-endian u32s. A node is its kind
// (0 all, 1 any, 2 test) and its count of children or edges. A test goes on with its field and its
// flags, and each edge is a length and a key.

import { encodeOrdinal } from '../footer/keys.js'
import type { Predicate } from './compile.js'

export function encodeFilter(root: Predicate): Uint8Array {
  const bytes: number[] = []
  const put = (...numbers: number[]): void => {
    for (const number of numbers) bytes.push(number, number >> 8, number >> 16, number >> 24)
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
      const key =
        typeof edge === 'bigint'
          ? encodeOrdinal(edge)
          : Array.from(edge, (byte) => byte.charCodeAt(0))
      put(key.length)
      for (const byte of key) bytes.push(byte)
    }
  }
  write(root)
  return Uint8Array.from(bytes)
}
