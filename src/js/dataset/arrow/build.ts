// Vectors that no file holds: nulls, and one value repeated.

import { allocateBytes, joinBytes } from '../../base/bytes.js'
import { ParquetError } from '../../base/error.js'
import type { DataType } from '../../base/types.js'
import type { WasmOutputField } from '../../engine/bindings.js'
import { type Vector, viewAs } from '../../values/vectors.js'
import { entryType, slotBytes } from './numbers.js'

const NO_BYTES = new Uint8Array()
const NO_OFFSETS = new Int32Array()
/** Arrow's offsets have 32 signed bits. */
const LARGEST_OFFSET = 2 ** 31 - 1

export function createVector(length: number, parts: Partial<Vector>): Vector {
  const empty = { validity: undefined, offsets: NO_OFFSETS, data: NO_BYTES, dictionary: undefined }
  return { length, nullCount: 0, children: [], ...empty, ...parts }
}

export function hasOffsets({ kind, dictionary }: DataType): boolean {
  return !dictionary && (kind === 'utf8' || kind === 'binary' || kind === 'list' || kind === 'map')
}

export function allocateBits(length: number): Uint8Array {
  return allocateBytes(Math.ceil(length / 8))
}

export function createOffsets(length: number, sizeAt: (slot: number) => number): Int32Array {
  const offsets = viewAs(Int32Array, allocateBytes(4 * (length + 1)))
  for (let slot = 0, end = 0; slot < length; slot++) {
    end += sizeAt(slot)
    if (end > LARGEST_OFFSET) {
      throw new ParquetError(
        'LIMIT',
        `A column of one batch has at least ${end} bytes or elements, and the limit is ${LARGEST_OFFSET}. Lower batchSize.`,
      )
    }
    offsets[slot + 1] = end
  }
  return offsets
}

export function createStrings(values: Uint8Array[]): Vector {
  const offsets = createOffsets(values.length, (slot) => values[slot]?.length ?? 0)
  return createVector(values.length, { offsets, data: joinBytes(values) })
}

/** The dictionaries of null columns, which stay the same objects so that each is sent once. */
const NO_ENTRIES = new WeakMap<WasmOutputField, Vector>()

/** A required field is all zeros, under its null parent. */
export function createNulls(field: WasmOutputField, length: number): Vector {
  const type = field.dataType
  if (type.kind === 'null') return createVector(length, { nullCount: length })
  if (type.dictionary && !NO_ENTRIES.has(field))
    NO_ENTRIES.set(field, createNulls({ ...field, dataType: entryType(type) }, 0))
  const isNull = length > 0 && (field.nullable || type.dictionary || type.kind === 'struct')
  const perSlot = type.kind === 'fixedSizeList' ? type.listSize : Number(type.kind === 'struct')
  return createVector(length, {
    ...(isNull && { nullCount: length, validity: allocateBits(length) }),
    ...(hasOffsets(type) && { offsets: createOffsets(length, () => 0) }),
    data:
      type.kind === 'bool' && !type.dictionary
        ? allocateBits(length)
        : allocateBytes(length * slotBytes(type)),
    children: field.children.map((child) => createNulls(child, length * perSlot)),
    dictionary: NO_ENTRIES.get(field),
  })
}

/** About what a null of the field takes. */
export function measureNull({ dataType: type, children }: WasmOutputField): number {
  if (hasOffsets(type)) return 4
  const inside = children.reduce((sum, child) => sum + measureNull(child), 0)
  return 1 + slotBytes(type) + inside * (type.kind === 'fixedSizeList' ? type.listSize : 1)
}

/** `single` is a leaf with one value. */
export function repeat(single: Vector, type: DataType, length: number): Vector {
  if (type.dictionary)
    return createVector(length, { data: allocateBytes(4 * length), dictionary: single })
  if (type.kind === 'bool')
    return createVector(length, { data: allocateBits(length).fill(single.data[0] ? 255 : 0) })
  const width = single.data.length
  const offsets = hasOffsets(type) ? createOffsets(length, () => width) : NO_OFFSETS
  const data = allocateBytes(width * length)
  data.set(single.data.subarray(0, data.length))
  for (let filled = width; filled < data.length; filled *= 2) data.copyWithin(filled, 0, filled)
  return createVector(length, { offsets, data })
}
