// Puts a Variant together from its columns: VariantShredding.md in apache/parquet-format.

import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { Column } from '../columns.js'
import { blaming, type Context, type Decoder, type Reader } from '../decoder.js'
import { isValid, type Vector } from '../ipc/vectors.js'
import { leafDecoder, PARSED_BYTES_PER_BYTE, viewBytes, withDictionary } from '../leaves.js'
import { narrowInteger } from '../numbers.js'
import { type Row, setOwn } from '../objects.js'
import { holdsObject, invalidVariant, type Keys, parseKeys, parseVariant } from './binary.js'

/** Gives `undefined` for a value that is missing. */
type PartReader = (index: number, keys: Keys) => unknown
type PartDecoder = (vector: Vector) => PartReader

/** The types that stand for a Variant primitive, as `file.schema` spells them. */
const SHREDDED_TYPE =
  /^(dictionary<)?(bool|int\d|float(32|64)|decimal|date32|time64\[us|timestamp\[[un]s|binary|utf8)/

export function variantDecoder(column: Column, outer: Context): Decoder {
  const context = { ...outer, times: outer.times.inVariant ?? outer.times, binaryAsString: false }
  const metadataAt = findBinary(column, 'metadata')
  if (metadataAt < 0) throw badLayout(column, 'has no metadata')
  const decodeKeys = withDictionary(keysDecoder)
  const decodePair = pairDecoder(column, context)
  return (vector) => {
    const metadata = vector.children[metadataAt] as Vector
    const readKeys = decodeKeys(metadata)
    const readPair = decodePair(vector)
    return blaming(column, (index) => {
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
function pairDecoder(group: Column, context: Context): PartDecoder {
  const valueAt = findBinary(group, 'value')
  const typedAt = group.children.findIndex(({ name }) => name === 'typed_value')
  if (valueAt < 0 && typedAt < 0) throw badLayout(group, 'has neither value nor typed_value')
  const typedColumn = group.children[typedAt]
  const decodeBytes = withDictionary(viewBytes)
  const decodeTyped = typedColumn && typedDecoder(typedColumn, context)
  const shreddedKeys =
    typedColumn?.type.kind === 'struct' && new Set(typedColumn.children.map(({ name }) => name))

  const parse = (bytes: Uint8Array, keys: Keys): unknown => {
    context.budget.spend(PARSED_BYTES_PER_BYTE * bytes.length)
    return parseVariant(bytes, keys, context)
  }

  const merge = (object: Row, bytes: Uint8Array, keys: Keys): Row => {
    if (!shreddedKeys) throw invalidVariant('both value and typed_value are set')
    if (!holdsObject(bytes)) throw invalidVariant('a value with shredded fields is not an object')
    for (const [key, item] of Object.entries(parse(bytes, keys) as Row)) {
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
      if (!readTyped || !isValid(typed, index)) return bytes && parse(bytes, keys)
      const shredded = readTyped(index, keys)
      return bytes ? merge(shredded as Row, bytes, keys) : shredded
    }
  }
}

function typedDecoder(column: Column, context: Context): PartDecoder {
  const { type, stored } = column
  if (type.kind === 'struct') return objectDecoder(column, context)
  if (type.kind === 'list') return arrayDecoder(column, context)
  if (column.meaning !== 'uuid' && !SHREDDED_TYPE.test(stored.type)) {
    throw new ParquetError(
      'UNSUPPORTED',
      `Column ${quote(column.path)}: A Variant cannot be shredded as ${stored.type}. Leave the column out.`,
      { column: column.path },
    )
  }
  const decode = leafDecoder(column, context)
  if (type.kind === 'int64') return converting(decode, (n: bigint) => narrowInteger(n, context))
  const isDecimalText = type.kind === 'utf8' && stored.type.startsWith('decimal')
  return isDecimalText && context.variantDecimal
    ? converting(decode, context.variantDecimal)
    : decode
}

function converting<Value>(decode: Decoder, convert: (value: Value) => unknown): Decoder {
  return (vector) => {
    const read = decode(vector)
    return (index) => convert(read(index) as Value)
  }
}

function objectDecoder({ children }: Column, context: Context): PartDecoder {
  const fields = children.map((child) => ({ key: child.name, decode: pairDecoder(child, context) }))
  return (vector) => {
    const readers = fields.map(({ key, decode }, at) => ({
      key,
      read: decode(vector.children[at] as Vector),
    }))
    return (index, keys) => {
      const object: Row = {}
      for (const { key, read } of readers) {
        const item = read(index, keys)
        if (item !== undefined) setOwn(object, key, item)
      }
      return object
    }
  }
}

function arrayDecoder({ children: [element] }: Column, context: Context): PartDecoder {
  const decodeItems = pairDecoder(element as Column, context)
  return ({ offsets, children: [items] }) => {
    const readItem = decodeItems(items as Vector)
    return (index, keys) => {
      const start = offsets[index] as number
      const array = new Array<unknown>((offsets[index + 1] as number) - start)
      for (let at = 0; at < array.length; at++) array[at] = readItem(start + at, keys) ?? null
      return array
    }
  }
}

/** The position of a group's binary field, or -1 if there is none of that name. */
function findBinary(group: Column, name: string): number {
  const at = group.children.findIndex((child) => child.name === name)
  if (at < 0 || group.children[at]?.type.kind === 'binary') return at
  throw badLayout(group, `has a ${name} that is not binary`)
}

function badLayout({ path }: Column, fault: string): ParquetError {
  return new ParquetError(
    'CORRUPT',
    `Column ${quote(path)}: A Variant group ${fault}. Leave the column out.`,
    { column: path },
  )
}
