// A batch's buffers as a tree of vectors, as in
// https://arrow.apache.org/docs/format/Columnar.html#recordbatch-message
//
// Nodes and buffers follow the fields in pre-order. `list<utf8>` has two nodes and five buffers:
// the list's validity and offsets, and then the strings' validity, offsets and data.

import type { DescribedBatch, Layout } from '../engine/batch.js'
import type { WasmField } from '../engine/bindings.js'

/** The buffers of one field in one batch, as views of its message. */
export interface Vector {
  length: number
  nullCount: number
  /** Absent if no slot is null. */
  validity: Uint8Array | undefined
  offsets: Int32Array
  /** The values, or the indices into `dictionary`. */
  data: Uint8Array
  children: Vector[]
  /** The same object for as long as batches share the dictionary. */
  dictionary: Vector | undefined
}

const NO_BYTES = new Uint8Array()
const NO_OFFSETS = new Int32Array()
const WITH_OFFSETS = ['utf8', 'binary', 'list', 'map']
const WITHOUT_DATA = ['null', 'list', 'map', 'fixedSizeList', 'struct']

const dictionaries = new WeakMap<Uint8Array, Vector>()

/** One for each field. */
export function viewVectors(batch: DescribedBatch): Vector[] {
  let next = 0
  const nextDictionary = (field: WasmField): Vector => {
    const message = batch[1 + next] as Uint8Array
    const layout = batch.layouts[next++] as Layout
    const entries = dictionaries.get(message) ?? walk(message, layout)(field)
    dictionaries.set(message, entries)
    return entries
  }
  const layout = batch.layouts.at(-1) as Layout
  return batch.fields.map(walk(batch.at(-1) as Uint8Array, layout, nextDictionary))
}

/** Gives a function that takes the next field's nodes and buffers from a message. */
function walk(
  message: Uint8Array,
  { nodes, buffers }: Layout,
  nextDictionary?: (field: WasmField) => Vector,
): (field: WasmField) => Vector {
  let [node, buffer] = [0, 0]
  const nextBuffer = (): Uint8Array => message.subarray(buffers[buffer++], buffers[buffer++])
  return function nextVector(field): Vector {
    const { kind } = field.dataType
    const length = nodes[node++] as number
    const nullCount = nodes[node++] as number
    const dictionary = field.dataType.dictionary && nextDictionary?.(field)
    const bits = kind === 'null' ? undefined : nextBuffer()
    const hasOffsets = !dictionary && WITH_OFFSETS.includes(kind)
    return {
      length,
      nullCount,
      validity: nullCount > 0 ? bits : undefined,
      offsets: hasOffsets ? viewAs(Int32Array, nextBuffer()) : NO_OFFSETS,
      data: WITHOUT_DATA.includes(kind) ? NO_BYTES : nextBuffer(),
      children: field.children.map(nextVector),
      dictionary,
    }
  }
}

export function viewAs<View>(
  Type: {
    new (buffer: ArrayBufferLike, byteOffset: number, length: number): View
    BYTES_PER_ELEMENT: number
  },
  bytes: Uint8Array,
): View {
  return new Type(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / Type.BYTES_PER_ELEMENT))
}

export function isSet(bits: Uint8Array, index: number): boolean {
  return (((bits[index >>> 3] as number) >> (index & 7)) & 1) === 1
}

export function isValid({ validity }: Vector, index: number): boolean {
  return !validity || isSet(validity, index)
}
