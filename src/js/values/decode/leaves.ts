import { ParquetError } from '../../base/error.js'
import type { OutputField } from '../fields.js'
import { formatUuid } from '../format.js'
import { formatInterval } from '../interval.js'
import { isSet, type Vector, viewAs } from '../vectors.js'
import { COST } from './budget.js'
import { type Context, type Decoder, type Reader, withColumnInErrors } from './decoder.js'
import { parseJson } from './json.js'
import { numberDecoder } from './numbers.js'
import { readStrings } from './strings.js'
import { chooseTimeForm, readTimes } from './times.js'

export function leafDecoder(field: OutputField, context: Context): Decoder {
  return withDictionary(valueDecoder(field, context))
}

/** Keeps one reader, and so the strings that it has decoded, for as long as a dictionary lasts. */
export function withDictionary<Value>(decode: Decoder<Value>): Decoder<Value> {
  let current: { dictionary: Vector; readEntry: Reader<Value> } | undefined
  return (vector) => {
    const { dictionary } = vector
    if (!dictionary) return decode(vector)
    if (current?.dictionary !== dictionary) current = { dictionary, readEntry: decode(dictionary) }
    const { readEntry } = current
    const indices = viewAs(Int32Array, vector.data)
    return (index) => readEntry(indices[index] as number)
  }
}

/** The values are views of the batch. */
export function viewBytes({ offsets, data }: Vector): Reader<Uint8Array> {
  return (index) => data.subarray(offsets[index], offsets[index + 1])
}

function valueDecoder(field: OutputField, context: Context): Decoder {
  const type = field.dataType
  switch (type.kind) {
    case 'bool':
      return ({ data }) =>
        (index) =>
          isSet(data, index)
    case 'int':
    case 'float':
      return numberDecoder(type)
    case 'utf8':
      return (vector) => {
        const readText = readStrings(vector, context)
        if (field.extension !== 'json' || context.json === 'text') return readText
        return withColumnInErrors(field, (index) => parseJson(readText(index), context))
      }
    case 'binary':
      return binaryDecoder(field, context)
    case 'fixedSizeBinary':
      if (field.extension === 'interval' && context.interval === 'text')
        return ({ data }) =>
          (index) =>
            formatInterval(data, 12 * index)
      return ({ data }) =>
        field.extension === 'uuid'
          ? (index) => formatUuid(data, 16 * index)
          : (index) => data.slice(type.byteWidth * index, type.byteWidth * (index + 1))
    case 'date':
    case 'time':
    case 'timestamp':
    case 'duration':
      return (vector) =>
        withColumnInErrors(field, readTimes(vector, type, chooseTimeForm(type, context)))
    case 'null':
      return () => () => null
    default:
      // A decimal is read as text or as a double, and nested.ts has the other kinds.
      throw new ParquetError('INTERNAL', `Rows have no form for the type ${type.kind}.`)
  }
}

export function isBinaryAsString(field: OutputField, context: Context): boolean {
  const isPlain = !field.extension && field.logicalType === undefined
  return context.binaryAsString && field.dataType.kind === 'binary' && isPlain
}

function binaryDecoder(field: OutputField, context: Context): Decoder {
  if (isBinaryAsString(field, context)) {
    return (vector) => withColumnInErrors(field, readStrings(vector, context))
  }
  return (vector) => {
    const readBytes = viewBytes(vector)
    return (index) => {
      const bytes = readBytes(index)
      context.budget.spend(COST.bytes + bytes.length)
      // A view would keep its whole batch alive, and share its bytes with other rows.
      return bytes.slice()
    }
  }
}
