// Merges the dictionaries of several parts into the one for each column that `read()` gives, by the
// rules that src/column/merge.rs follows within one scan.
//
// After `[b, a]`, a part's `[c, a]` makes it `[b, a, c]`, and that part's indices 0 and 1 become
// 2 and 1.

import type { WasmOutputField } from '../../engine/bindings.js'
import { isSet, type Vector, viewAs } from '../../values/vectors.js'
import type { Sink } from '../scan/sink.js'
import { writeBatch } from './batch-message.js'
import { EntrySet } from './entry-set.js'

/** In a mapping, an entry that no row has used so far. */
const UNUSED = -1

export class DictionaryMerger {
  /** By the index of the dictionary. */
  readonly #columns: MergedColumn[]
  #hasBatches = false

  /** Without `keepsUnused`, a dictionary has only the entries that rows use, unless it is ordered. */
  constructor(fields: WasmOutputField[], keepsUnused: boolean, mostBytes: number) {
    this.#columns = listLeaves(fields)
      .filter(({ dataType }) => dataType.dictionary)
      .map((field) => new MergedColumn(field, keepsUnused || field.isOrdered, mostBytes))
  }

  /** Rewrites a batch's indices in place. */
  remap(batch: Vector[]): void {
    this.#hasBatches = true
    const vectors = listLeaves(batch).filter(({ dictionary }) => dictionary)
    for (const [index, vector] of vectors.entries()) this.#columns[index]?.remap(vector)
  }

  /** A read without batches has no dictionaries either. */
  finish(sink: Sink): void {
    if (!this.#hasBatches) return
    for (const [index, { entries, kind }] of this.#columns.entries()) {
      const values = kind === 'bool' ? [packBits(entries.data())] : [entries.data()]
      if (kind === 'utf8' || kind === 'binary') values.unshift(entries.offsets())
      const body = { nodes: [entries.size, 0], buffers: [new Uint8Array(), ...values] }
      sink.dictionary?.(writeBatch(entries.size, body, index), index)
    }
  }
}

class MergedColumn {
  readonly entries: EntrySet
  readonly kind: WasmOutputField['dataType']['kind']
  readonly #keepsUnused: boolean
  #dictionary: Vector | undefined
  /** For each entry of that dictionary, its index here. */
  #mapping = new Int32Array()

  constructor({ dataType }: WasmOutputField, keepsUnused: boolean, mostBytes: number) {
    this.entries = new EntrySet(mostBytes)
    this.kind = dataType.kind
    this.#keepsUnused = keepsUnused
  }

  remap(vector: Vector): void {
    const dictionary = vector.dictionary as Vector
    const add = this.#adderFor(dictionary)
    if (dictionary !== this.#dictionary) {
      this.#dictionary = dictionary
      this.#mapping = new Int32Array(dictionary.length).fill(UNUSED)
      if (this.#keepsUnused)
        for (let at = 0; at < dictionary.length; at++) this.#mapping[at] = add(at)
    }
    const mapping = this.#mapping
    const indices = viewAs(Int32Array, vector.data)
    let slot = remapKnown(indices, 0, mapping, vector.validity)
    while (slot < indices.length) {
      const index = indices[slot] as number
      mapping[index] = add(index)
      slot = remapKnown(indices, slot, mapping, vector.validity)
    }
  }

  /** A function that adds one of the dictionary's entries, and gives its index here. */
  #adderFor({ data, offsets, length }: Vector): (index: number) => number {
    const { entries } = this
    const bytes = this.kind === 'bool' ? unpackBits(data, length) : data
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    const width = Math.floor(bytes.length / length)
    return offsets.length > 0
      ? (index) => entries.add(view, offsets[index] as number, offsets[index + 1] as number)
      : (index) => entries.add(view, index * width, (index + 1) * width)
  }
}

/** Rewrites indices from `slot` on, and gives the first slot whose entry is not yet merged. */
function remapKnown(
  indices: Int32Array,
  slot: number,
  mapping: Int32Array,
  validity: Uint8Array | undefined,
): number {
  for (; slot < indices.length; slot++) {
    if (validity !== undefined && !isSet(validity, slot)) continue
    const merged = mapping[indices[slot] as number] as number
    if (merged < 0) break
    indices[slot] = merged
  }
  return slot
}

export function listLeaves<Node extends { children: Node[] }>(
  nodes: Node[],
  leaves: Node[] = [],
): Node[] {
  for (const node of nodes) {
    if (node.children.length > 0) listLeaves(node.children, leaves)
    else leaves.push(node)
  }
  return leaves
}

function unpackBits(bits: Uint8Array, length: number): Uint8Array {
  return Uint8Array.from({ length }, (_, at) => ((bits[at >> 3] as number) >> (at & 7)) & 1)
}

/** There are at most two distinct booleans. */
function packBits(flags: Uint8Array): Uint8Array {
  return Uint8Array.of(flags.reduce((bits, flag, at) => bits | (flag << at), 0))
}
