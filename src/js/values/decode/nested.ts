import type { OutputField } from '../fields.js'
import { formatSingle } from '../format.js'
import { asText } from '../format-time.js'
import type { Row } from '../shapes.js'
import { isSet, type Vector } from '../vectors.js'
import { COST, costOfSlot } from './budget.js'
import type { Context, Decoder, Reader } from './decoder.js'
import { geometryDecoder } from './geojson.js'
import { toJsonSafe } from './json-safe.js'
import { isBinaryAsString, leafDecoder } from './leaves.js'
import { narrowInteger } from './numbers.js'
import { objectAssembler, setOwn } from './objects.js'
import { findTypedForm, typedCopier } from './typed.js'
import { variantDecoder } from './variant/shredded.js'

/** The keys of a map that becomes an object: forms whose text tells any two keys apart. */
const KEY_FORMS: Partial<Context> = {
  time: asText,
  json: 'text',
  map: 'json',
  interval: 'text',
  list: 'array',
  int64: 'json',
  isJsonSafe: true,
}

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
  if (field.extension === 'variant') return converted(variantDecoder, field, context)
  if (field.extension === 'geometry') return converted(geometryDecoder, field, context)
  switch (field.dataType.kind) {
    case 'struct':
      return structDecoder(field, context)
    case 'list':
    case 'fixedSizeList':
      return listDecoder(field, context)
    case 'map':
      return mapDecoder(field, context)
    default:
      return converted(leafDecoder, field, context)
  }
}

/** Applies the options that make one JavaScript value of another. */
function converted(decoder: typeof leafDecoder, field: OutputField, context: Context): Decoder {
  const decode = decoder(field, context)
  const convert = chooseConversion(field, context)
  if (!convert) return decode
  return (vector) => {
    const read = decode(vector)
    return (index) => convert(read(index) as never)
  }
}

function chooseConversion(
  { dataType: type }: OutputField,
  context: Context,
): ((value: never) => unknown) | undefined {
  if (type.kind === 'int') {
    if (type.bitWidth < 64 || context.int64 === 'int64') return undefined
    return context.int64 === 'string' ? String : (value) => narrowInteger(value, context)
  }
  if (!context.isJsonSafe) return undefined
  return type.kind === 'float' && type.bitWidth < 64
    ? (value) => toJsonSafe(Number(formatSingle(value)), context)
    : (value) => toJsonSafe(value, context)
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
  const form = context.list === 'typed' ? findTypedForm(element, context) : undefined
  return ({ offsets, children }) => {
    const items = children[0] as Vector
    const readItem = decodeItems(items)
    const copy = form && typedCopier(form, items, readItem)
    const cost = costOfSlot(element, items, context)
    return (index) => {
      const start = size === undefined ? (offsets[index] as number) : size * index
      const length = size ?? (offsets[index + 1] as number) - start
      if (copy && areValid(items, start, start + length)) {
        context.budget.spend(COST.bytes + form.Type.BYTES_PER_ELEMENT * length)
        const numbers = new form.Type(length)
        copy(numbers, 0, start, start + length)
        return numbers
      }
      context.budget.spend(cost * length)
      const list = new Array<unknown>(length)
      for (let at = 0; at < length; at++) list[at] = readItem(start + at)
      return list
    }
  }
}

function areValid({ validity }: Vector, start: number, end: number): boolean {
  if (validity) for (let at = start; at < end; at++) if (!isSet(validity, at)) return false
  return true
}

function mapDecoder({ children }: OutputField, context: Context): Decoder {
  const entry = children[0] as OutputField
  const [key, value] = entry.children as [OutputField, OutputField]
  const hasTextKeys = key.storedType.kind === 'utf8' || isBinaryAsString(key, context)
  const form = context.map === 'json' ? (hasTextKeys ? 'object' : 'entries') : context.map
  const keyContext = form === 'object' ? { ...context, ...KEY_FORMS } : context
  const decoders = [fieldDecoder(key, keyContext), fieldDecoder(value, context)]
  return ({ offsets, children: [pairs] }) => {
    const [readKey, readValue] = bindAll(decoders, (pairs as Vector).children) as [Reader, Reader]
    const cost = costOfSlot(entry, pairs as Vector, context)
    return (index) => {
      const start = offsets[index] as number
      const end = offsets[index + 1] as number
      context.budget.spend(cost * (end - start))
      if (form === 'map') {
        const map = new Map<unknown, unknown>()
        for (let at = start; at < end; at++) map.set(readKey(at), readValue(at))
        return map
      }
      if (form === 'entries') {
        const entries = new Array<unknown>(end - start)
        for (let at = start; at < end; at++) entries[at - start] = [readKey(at), readValue(at)]
        return entries
      }
      const object: Row = {}
      for (let at = start; at < end; at++) {
        const name = readKey(at)
        setOwn(object, typeof name === 'string' ? name : JSON.stringify(name), readValue(at))
      }
      return object
    }
  }
}
