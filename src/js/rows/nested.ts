import type { Column } from './columns.js'
import type { Context, Decoder, Reader } from './decoder.js'
import { isSet, type Vector } from './ipc/vectors.js'
import { leafDecoder } from './leaves.js'
import { objectAssembler } from './objects.js'
import { variantDecoder } from './variant/shredded.js'

/** Readers descend only into valid slots, so what lies under a null is never decoded. */
export function columnDecoder(column: Column, context: Context): Decoder {
  const decode = validSlotDecoder(column, context)
  return (vector) => {
    const read = decode(vector)
    const { validity } = vector
    return validity ? (index) => (isSet(validity, index) ? read(index) : null) : read
  }
}

export function bindAll(decoders: Decoder[], vectors: Vector[]): Reader[] {
  return decoders.map((decode, at) => decode(vectors[at] as Vector))
}

function validSlotDecoder(column: Column, context: Context): Decoder {
  if (column.meaning === 'variant') return variantDecoder(column, context)
  switch (column.type.kind) {
    case 'struct':
      return structDecoder(column, context)
    case 'list':
    case 'fixedList':
      return listDecoder(column, context)
    case 'map':
      return mapDecoder(column, context)
    default:
      return leafDecoder(column, context)
  }
}

function structDecoder({ children }: Column, context: Context): Decoder {
  const decoders = children.map((child) => columnDecoder(child, context))
  const assemble = objectAssembler(children.map(({ name }) => name))
  return (vector) => assemble(bindAll(decoders, vector.children), vector.length)
}

function listDecoder({ type, children }: Column, context: Context): Decoder {
  const decodeItems = columnDecoder(children[0] as Column, context)
  const size = type.kind === 'fixedList' ? type.size : undefined
  return ({ offsets, children: [items] }) => {
    const readItem = decodeItems(items as Vector)
    return (index) => {
      const start = size === undefined ? (offsets[index] as number) : size * index
      const length = size ?? (offsets[index + 1] as number) - start
      const list = new Array<unknown>(length)
      for (let at = 0; at < length; at++) list[at] = readItem(start + at)
      return list
    }
  }
}

function mapDecoder({ children: [entry] }: Column, context: Context): Decoder {
  const decoders = (entry as Column).children.map((child) => columnDecoder(child, context))
  return ({ offsets, children: [pairs] }) => {
    const [readKey, readValue] = bindAll(decoders, (pairs as Vector).children) as [Reader, Reader]
    return (index) => {
      const entries: [unknown, unknown][] = []
      const end = offsets[index + 1] as number
      for (let at = offsets[index] as number; at < end; at++)
        entries.push([readKey(at), readValue(at)])
      return context.map ? context.map(entries) : new Map(entries)
    }
  }
}
