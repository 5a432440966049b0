// Picks slots from several vectors of one field, in any order.

import { allocateBytes } from '../../base/bytes.js'
import type { WasmOutputField } from '../../engine/bindings.js'
import { isSet, isValid, type Vector, viewAs } from '../../values/vectors.js'
import { allocateBits, createOffsets, createVector, hasOffsets } from './build.js'
import { slotBytes } from './numbers.js'

/** For each slot of the result, which vector it comes from and its place there. */
export interface Picks {
  vectors: Uint32Array
  slots: Uint32Array
}

/** Copying more bytes than this is worth a view. */
const SHORT_BYTES = 32

/** The vectors' indices must all be into one dictionary, which the result is not given. */
export function gather(field: WasmOutputField, sources: Vector[], picks: Picks): Vector {
  const type = field.dataType
  const { vectors, slots } = picks
  const { length } = slots
  if (type.kind === 'null') return createVector(length, { nullCount: length })
  const sourceAt = (at: number): Vector => sources[vectors[at] as number] as Vector
  const result = createVector(length, {})

  if (sources.some(({ validity }) => validity)) {
    const { bits, zeros } = gatherBits(length, (at) => isValid(sourceAt(at), slots[at] as number))
    if (zeros > 0) Object.assign(result, { validity: bits, nullCount: zeros })
  }
  if (type.kind === 'bool' && !type.dictionary) {
    result.data = gatherBits(length, (at) => isSet(sourceAt(at).data, slots[at] as number)).bits
    return result
  }
  if (!hasOffsets(type) && field.physicalType !== undefined) {
    result.data = gatherFixed(sources, picks, slotBytes(type))
    return result
  }

  // Each slot is a range of the bytes, or of the children's slots.
  const isVariable = hasOffsets(type)
  const size = type.kind === 'fixedSizeList' ? type.listSize : 1
  const startOf = (at: number, next = 0): number => {
    const slot = (slots[at] as number) + next
    return isVariable ? (sourceAt(at).offsets[slot] as number) : slot * size
  }
  const offsets = createOffsets(length, (at) => startOf(at, 1) - startOf(at))
  const total = offsets[length] as number
  if (isVariable) result.offsets = offsets
  if (field.physicalType !== undefined) {
    result.data = allocateBytes(total)
    for (let at = 0; at < length; at++)
      copy(sourceAt(at).data, startOf(at), startOf(at, 1), result.data, offsets[at] as number)
    return result
  }
  const inner = { vectors: allocateIndices(total), slots: allocateIndices(total) }
  for (let at = 0, to = 0; at < length; at++) {
    for (let slot = startOf(at); to < (offsets[at + 1] as number); to++) {
      inner.vectors[to] = vectors[at] as number
      inner.slots[to] = slot++
    }
  }
  result.children = field.children.map((child, at) =>
    gather(
      child,
      sources.map(({ children }) => children[at] as Vector),
      inner,
    ),
  )
  return result
}

export function allocateIndices(length: number): Uint32Array {
  return viewAs(Uint32Array, allocateBytes(4 * length))
}

function gatherBits(
  length: number,
  isOne: (at: number) => boolean,
): { bits: Uint8Array; zeros: number } {
  const bits = allocateBits(length)
  let zeros = 0
  for (let at = 0; at < length; at++) {
    if (isOne(at)) bits[at >> 3] = (bits[at >> 3] as number) | (1 << (at & 7))
    else zeros++
  }
  return { bits, zeros }
}

function gatherFixed(sources: Vector[], { vectors, slots }: Picks, width: number): Uint8Array {
  const data = allocateBytes(width * slots.length)
  const isInWords = width % 4 === 0
  const view = (bytes: Uint8Array): Uint8Array | Int32Array =>
    isInWords ? viewAs(Int32Array, bytes) : bytes
  const [target, views, count] = [
    view(data),
    sources.map((it) => view(it.data)),
    isInWords ? width / 4 : width,
  ]
  for (let at = 0, to = 0; at < slots.length; at++) {
    const source = views[vectors[at] as number] as Int32Array
    const start = (slots[at] as number) * count
    for (let from = start; from < start + count; from++) target[to++] = source[from] as number
  }
  return data
}

function copy(
  source: Uint8Array,
  start: number,
  end: number,
  target: Uint8Array,
  to: number,
): void {
  if (end - start > SHORT_BYTES) target.set(source.subarray(start, end), to)
  else for (let from = start; from < end; from++) target[to++] = source[from] as number
}
