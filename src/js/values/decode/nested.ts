import type { OutputField } from '../fields.js'
import { isSet, type Vector } from '../vectors.js'
import { costOfSlot } from './budget.js'
import type { Context, Decoder, Reader } from './decoder.js'
import { leafDecoder } from './leaves.js'
import { objectAssembler } from './objects.js'
import { asDate } from './times.js'
import { variantDecoder } from './variant/shredded.js'

/** Readers descend only into valid slots, so what lies under a null is never decoded. */
export function fieldDecoder(field: OutputField, context: Context): Decoder {
  const decode = validSlotDecoder(field, context)
  return (vector) => {
    const read = decode(vector)
    const { validity } = vector
    return validity ? (index) => (isSet(validity, index) ? read(index) : null) : read
  }
}

export function bindAll(decoders: Decoder[], vectors: Vector[]): Reader[] {
  return decoders.map((decode, at) => decode(vectors[at] as Vector))
}

function validSlotDecoder(field: OutputField, context: Context): Decoder {
  if (field.extension === 'variant') return variantDecoder(field, context)
  switch (field.dataType.kind) {
    case 'struct':
      return structDecoder(field, context)
    case 'list':
    case 'fixedSizeList':
      return listDecoder(field, context)
    case 'map':
      return mapDecoder(field, context)
    default:
      return leafDecoder(field, context)
  }
}

function structDecoder({ children }: OutputField, context: Context): Decoder {
  const decoders = children.map((child) => fieldDecoder(child, context))
  const assemble = objectAssembler(children.map(({ name }) => name))
  return (vector) => assemble(bindAll(decoders, vector.children), vector.length)
}

function listDecoder({ dataType: type, children }: OutputField, context: Context): Decoder {
  const element = children[0] as OutputField
  const decodeItems = fieldDecoder(element, context)
  const size = type.kind === 'fixedSizeList' ? type.listSize : undefined
  return ({ offsets, children: [items] }) => {
    const readItem = decodeItems(items as Vector)
    const cost = costOfSlot(element, items as Vector, context.time === asDate)
    return (index) => {
      const start = size === undefined ? (offsets[index] as number) : size * index
      const length = size ?? (offsets[index + 1] as number) - start
      context.budget.spend(cost * length)
      const list = new Array<unknown>(length)
      for (let at = 0; at < length; at++) list[at] = readItem(start + at)
      return list
    }
  }
}

function mapDecoder({ children: [entry] }: OutputField, context: Context): Decoder {
  const decoders = (entry as OutputField).children.map((child) => fieldDecoder(child, context))
  return ({ offsets, children: [pairs] }) => {
    const [readKey, readValue] = bindAll(decoders, (pairs as Vector).children) as [Reader, Reader]
    const cost = costOfSlot(entry as OutputField, pairs as Vector, context.time === asDate)
    return (index) => {
      const entries: [unknown, unknown][] = []
      const end = offsets[index + 1] as number
      context.budget.spend(cost * (end - (offsets[index] as number)))
      for (let at = offsets[index] as number; at < end; at++)
        entries.push([readKey(at), readValue(at)])
      return context.map === 'entries' ? entries : new Map(entries)
    }
  }
}
