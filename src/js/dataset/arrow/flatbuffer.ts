// As much of https://flatbuffers.dev/internals/ as a schema needs. Offsets only point forwards, so
// each table is written before what it refers to.

import type { Bytes } from '../../base/types.js'

/** A number is not negative, so it can be read as a byte, a short, an int or a long. */
export type Table = (undefined | boolean | number | Referred)[]
type Referred = string | Table | { tables: Table[] }

/** Every slot has room for a long, and is aligned for one. */
const SLOT_BYTES = 8

/** With the prefix and the padding of an IPC message. */
export function writeFlatbuffer(root: Table): Bytes {
  let bytes = new Uint8Array(1024)
  let view = new DataView(bytes.buffer)
  let length = 0
  /** Gives the start of `size` new bytes, which lies `shift` past a multiple of 8. */
  const reserve = (size: number, shift = 0): number => {
    const start = Math.ceil((length - shift) / 8) * 8 + shift
    length = start + size
    if (length > bytes.length) {
      const larger = new Uint8Array(2 * length)
      larger.set(bytes)
      ;[bytes, view] = [larger, new DataView(larger.buffer)]
    }
    return start
  }
  const setInt = (at: number, value: number): void => view.setInt32(at, value, true)
  const refer = (at: number, value: Referred): void => setInt(at, write(value) - at)

  const writeTable = (slots: Table): number => {
    const places = slots.map((slot, at) => (slot === undefined ? 0 : 4 + SLOT_BYTES * at))
    const entries = [4 + 2 * slots.length, 4 + SLOT_BYTES * slots.length, ...places]
    const vtable = reserve(2 * entries.length)
    for (const [at, entry] of entries.entries()) view.setUint16(vtable + 2 * at, entry, true)
    const start = reserve(4 + SLOT_BYTES * slots.length, 4)
    setInt(start, start - vtable)
    for (const [at, slot] of slots.entries()) {
      const place = start + 4 + SLOT_BYTES * at
      if (typeof slot === 'object' || typeof slot === 'string') refer(place, slot)
      else setInt(place, Number(slot ?? 0))
    }
    return start
  }
  const write = (value: Referred): number => {
    if (Array.isArray(value)) return writeTable(value)
    if (typeof value === 'string') {
      const text = new TextEncoder().encode(value)
      // It ends in a zero byte.
      const start = reserve(4 + text.length + 1)
      setInt(start, text.length)
      bytes.set(text, start + 4)
      return start
    }
    const start = reserve(4 + 4 * value.tables.length)
    setInt(start, value.tables.length)
    for (const [at, table] of value.tables.entries()) refer(start + 4 + 4 * at, table)
    return start
  }

  // The continuation marker, the length, and the offset to the root.
  refer(reserve(12) + 8, root)
  reserve(0)
  setInt(0, -1)
  setInt(4, length - 8)
  return bytes.slice(0, length)
}
