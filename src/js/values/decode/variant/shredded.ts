// Puts a Variant together from its columns:
// https://github.com/apache/parquet-format/blob/master/VariantShredding.md

import { quote } from '../../../base/describe.js'
import { ParquetError } from '../../../base/error.js'
import type { DataType } from '../../../base/types.js'
import type { OutputField } from '../../fields.js'
import type { Row } from '../../shapes.js'
import { formatType } from '../../types.js'
import { isValid, type Vector } from '../../vectors.js'
import { COST, costOfGrownObject, costOfScalar } from '../budget.js'
import { type Context, type Decoder, type Reader, withColumnInErrors } from '../decoder.js'
import { leafDecoder, viewBytes, withDictionary } from '../leaves.js'
import { narrowInteger } from '../numbers.js'
import { setOwn } from '../objects.js'
import { asBigInt, asNanoseconds } from '../times.js'
import { holdsObject, invalidVariant, type Keys, parseKeys, parseVariant } from './binary.js'

/** Gives `undefined` for a value that is missing. */
type PartReader = (index: number, keys: Keys) => unknown
type PartDecoder = (vector: Vector) => PartReader

export function variantDecoder(field: OutputField, outer: Context): Decoder {
  const time = outer.time === asBigInt ? asNanoseconds : outer.time
  const context = { ...outer, time, binaryAsString: false }
  const metadataAt = findBinary(field, 'metadata')
  if (metadataAt < 0) throw badLayout(field, 'has no metadata')
  const decodeKeys = withDictionary(keysDecoder)
  const decodePair = pairDecoder(field, context)
  return (vector) => {
    const metadata = vector.children[metadataAt] as Vector
    const readKeys = decodeKeys(metadata)
    const readPair = decodePair(vector)
    return withColumnInErrors(field, (index) => {
      if (!isValid(metadata, index)) throw invalidVariant('its metadata is null')
      return readPair(index, readKeys(index)) ?? null
    })
  }
}

/** Rows tend to share their metadata, which is then one dictionary entry. */
function keysDecoder(vector: Vector): Reader<Keys> {
  const readBytes = viewBytes(vector)
  const parsed = new Array<Keys | undefined>(vector.length)
  return (index) => {
    parsed[index] ??= parseKeys(readBytes(index))
    return parsed[index]
  }
}

/** For a group of `value` and `typed_value`, either of which may be left out. */
function pairDecoder(group: OutputField, context: Context): PartDecoder {
  const valueAt = findBinary(group, 'value')
  const typedAt = group.children.findIndex(({ name }) => name === 'typed_value')
  if (valueAt < 0 && typedAt < 0) throw badLayout(group, 'has neither value nor typed_value')
  const typedField = group.children[typedAt]
  const decodeBytes = withDictionary(viewBytes)
  const decodeTyped = typedField && typedDecoder(typedField, context)
  const shreddedKeys =
    typedField?.dataType.kind === 'struct' && new Set(typedField.children.map(({ name }) => name))

  const merge = (object: Row, bytes: Uint8Array, keys: Keys): Row => {
    if (!shreddedKeys) throw invalidVariant('both value and typed_value are set')
    if (!holdsObject(bytes)) throw invalidVariant('a value with shredded fields is not an object')
    for (const [key, item] of Object.entries(parseVariant(bytes, keys, context) as Row)) {
      // Where a writer has stored a field in both, the shredded one counts, even if it is missing.
      if (!shreddedKeys.has(key)) setOwn(object, key, item)
    }
    return object
  }

  return (vector) => {
    const value = vector.children[valueAt]
    const typed = vector.children[typedAt]
    const readBytes = value && decodeBytes(value)
    const readTyped = typed && decodeTyped?.(typed)
    return (index, keys) => {
      if (!isValid(vector, index)) return undefined
      const bytes = readBytes && isValid(value, index) ? readBytes(index) : undefined
      if (!readTyped || !isValid(typed, index)) return bytes && parseVariant(bytes, keys, context)
      const shredded = readTyped(index, keys)
      return bytes ? merge(shredded as Row, bytes, keys) : shredded
    }
  }
}

function typedDecoder(field: OutputField, context: Context): PartDecoder {
  const { dataType: type, storedType } = field
  if (type.kind === 'struct') return objectDecoder(field, context)
  if (type.kind === 'list') return arrayDecoder(field, context)
  if (field.extension !== 'uuid' && !isVariantPrimitive(storedType)) {
    throw new ParquetError(
      'UNSUPPORTED',
      `Column ${quote(field.path)}: A Variant cannot be shredded as ${formatType(storedType)}. Leave the column out.`,
      { column: field.path },
    )
  }
  const decode = leafDecoder(field, context)
  const isInt64 = type.kind === 'int' && type.bitWidth === 64
  // A UUID, time or integer as text. Strings pay for themselves.
  const isText = type.kind !== 'utf8'
  return (vector) => {
    const read = decode(vector)
    return (index) => {
      const value = isInt64 ? narrowInteger(read(index) as bigint, context) : read(index)
      context.budget.spend(isText && typeof value === 'string' ? COST.date : costOfScalar(value))
      return value
    }
  }
}

function isVariantPrimitive(type: DataType): boolean {
  if (type.kind === 'int') return type.signed
  if (type.kind === 'float') return type.bitWidth > 16
  if (type.kind === 'date') return type.unit === 'day'
  if (type.kind === 'time') return type.unit === 'us'
  if (type.kind === 'timestamp') return type.unit === 'us' || type.unit === 'ns'
  return ['bool', 'decimal', 'binary', 'utf8'].includes(type.kind)
}

function objectDecoder({ children }: OutputField, context: Context): PartDecoder {
  const fields = children.map((child) => ({ key: child.name, decode: pairDecoder(child, context) }))
  return (vector) => {
    const readers = fields.map(({ key, decode }, at) => ({
      key,
      read: decode(vector.children[at] as Vector),
    }))
    return (index, keys) => {
      let count = 0
      const object: Row = {}
      for (const { key, read } of readers) {
        const item = read(index, keys)
        if (item === undefined) continue
        setOwn(object, key, item)
        count++
      }
      context.budget.spend(costOfGrownObject(count))
      return object
    }
  }
}

function arrayDecoder({ children: [element] }: OutputField, context: Context): PartDecoder {
  const decodeItems = pairDecoder(element as OutputField, context)
  return ({ offsets, children: [items] }) => {
    const readItem = decodeItems(items as Vector)
    return (index, keys) => {
      const start = offsets[index] as number
      const length = (offsets[index + 1] as number) - start
      context.budget.spend(COST.array + COST.slot * length)
      const array = new Array<unknown>(length)
      for (let at = 0; at < array.length; at++) array[at] = readItem(start + at, keys) ?? null
      return array
    }
  }
}

/** The position of a group's binary field, or -1 if there is none of that name. */
function findBinary(group: OutputField, name: string): number {
  const at = group.children.findIndex((child) => child.name === name)
  if (at < 0 || group.children[at]?.dataType.kind === 'binary') return at
  throw badLayout(group, `has a ${name} that is not binary`)
}

function badLayout({ path }: OutputField, fault: string): ParquetError {
  return new ParquetError(
    'CORRUPT',
    `Column ${quote(path)}: A Variant group ${fault}. Leave the column out.`,
    { column: path },
  )
}
