// Turns the vectors of a file's scan into those of the dataset's fields. Buffers that need no
// change are passed on as views.

import type { WasmOutputField } from '../../engine/bindings.js'
import { listLeaves } from '../../file/parts/dictionaries.js'
import type { Vector } from '../../values/vectors.js'
import type { FindField } from '../schema/match.js'
import { createNulls, createOffsets } from './build.js'
import { chooseCast } from './cast.js'

/** From the vectors of the scan's fields at one level, which have `length` slots. */
export type Conform = (siblings: Vector[], length: number) => Vector

interface Conforming {
  find: FindField
  replacesInvalidUtf8: boolean
}

/** The ids of the file's fields that a scan must give for `target`. */
export function listSources(target: WasmOutputField, find: FindField): number[] {
  const source = find(target.id)
  if (!source) return []
  if (target.isGeometry) return [source.id]
  const inside = target.children.flatMap((child) => listSources(child, find))
  // If a group has none of the wanted leaves, any other tells its nulls and lengths.
  return inside.length > 0 ? inside : [(listLeaves([source])[0] as WasmOutputField).id]
}

export function planConform(
  target: WasmOutputField,
  siblings: WasmOutputField[],
  file: Conforming,
): Conform {
  const id = file.find(target.id)?.id
  const at = siblings.findIndex((field) => field.id === id)
  const source = siblings[at]
  if (!source) return (_, length) => createNulls(target, length)
  // Every file's scan gives it in one and the same form.
  if (target.isGeometry) return (vectors) => vectors[at] as Vector
  const convert =
    target.physicalType === undefined
      ? planGroup(source, target, file)
      : planLeaf(source, target, file)
  return (vectors) => convert(vectors[at] as Vector)
}

function planGroup(source: WasmOutputField, target: WasmOutputField, file: Conforming) {
  const children = target.children.map((child) => planConform(child, source.children, file))
  const [from, to] = [source.dataType, target.dataType]
  return (vector: Vector): Vector => {
    const { length } = to.kind === 'struct' ? vector : (vector.children[0] as Vector)
    const gainsOffsets = from.kind === 'fixedSizeList' && to.kind === 'list'
    return {
      ...vector,
      offsets: gainsOffsets ? createOffsets(vector.length, () => from.listSize) : vector.offsets,
      children: children.map((conform) => conform(vector.children, length)),
    }
  }
}

function planLeaf(
  source: WasmOutputField,
  target: WasmOutputField,
  file: Conforming,
): (vector: Vector) => Vector {
  const cast = chooseCast(source, target, file.replacesInvalidUtf8)
  if (!cast || !target.dataType.dictionary) return cast ?? ((vector) => vector)
  let last: { entries: Vector; widened: Vector } | undefined
  return (vector) => {
    const entries = vector.dictionary as Vector
    if (entries !== last?.entries) last = { entries, widened: cast(entries) }
    return { ...vector, dictionary: last.widened }
  }
}
