import type { Column } from './columns.js'
import { blaming, type Context, type Decoder, type Reader } from './decoder.js'
import type { TimeUnit } from './ipc/schema.js'
import { isSet, type Vector, viewAs } from './ipc/vectors.js'
import { parseJson } from './json.js'
import { NUMBERS } from './numbers.js'
import { formatUuid, readStrings } from './text.js'
import { AS_BIGINTS, AS_DATES, toDate } from './times.js'
import { parseWkb } from './wkb.js'

/** The heap that a parsed value takes, roughly, for each byte of its encoding. */
export const PARSED_BYTES_PER_BYTE = 4
/** A `Uint8Array` and its buffer, without their bytes. */
const BYTE_ARRAY_BYTES = 200
/** Parquet has no timestamps in seconds. */
const PER_MILLISECOND = { ms: 1, us: 1000, ns: 1_000_000 }

export function leafDecoder(column: Column, context: Context): Decoder {
  return withDictionary(valueDecoder(column, context))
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

function valueDecoder(column: Column, context: Context): Decoder {
  const { type } = column
  const { times, budget } = context
  switch (type.kind) {
    case 'bool':
      return ({ data }) =>
        (index) =>
          isSet(data, index)
    case 'utf8':
      if (column.meaning === 'json') return jsonDecoder(column, context)
      return (vector) => readStrings(vector, budget)
    case 'binary':
      return binaryDecoder(column, context)
    case 'fixedBinary':
      return ({ data }) =>
        column.meaning === 'uuid'
          ? (index) => formatUuid(data, 16 * index)
          : (index) => copy(data.subarray(type.size * index, type.size * (index + 1)), context)
    case 'date':
      return ({ data }) => {
        const days = viewAs(Int32Array, data)
        return blaming(column, (index) => times.date(days[index] as number))
      }
    case 'timestamp':
      if (times === AS_DATES) return (vector) => blaming(column, readDates(vector, type.unit))
      if (times === AS_BIGINTS) return readCounts
      return countDecoder((count) => times.timestamp(count, type.unit, type.isUtc))
    case 'time':
      if (type.unit === 'us' || type.unit === 'ns') {
        return countDecoder((count) => times.time(count, type.unit))
      }
      return ({ data }) => {
        const counts = viewAs(Int32Array, data)
        return (index) => times.time(BigInt(counts[index] as number), type.unit)
      }
    case 'duration':
      return countDecoder((count) => times.duration(count, type.unit))
    case 'null':
      return () => () => null
    default:
      return NUMBERS[type.kind as keyof typeof NUMBERS]
  }
}

function jsonDecoder(column: Column, context: Context): Decoder {
  return (vector) => {
    const readText = readStrings(vector, context.budget)
    return blaming(column, (index) => {
      const text = readText(index)
      context.budget.spend(PARSED_BYTES_PER_BYTE * text.length)
      return context.json ? context.json(text) : parseJson(text, context)
    })
  }
}

function binaryDecoder(column: Column, context: Context): Decoder {
  const isWkb = column.meaning === 'wkb'
  if (context.binaryAsString && !isWkb && column.stored.logicalType === undefined) {
    return (vector) => blaming(column, readStrings(vector, context.budget))
  }
  return (vector) => {
    const readBytes = viewBytes(vector)
    if (!isWkb) return (index) => copy(readBytes(index), context)
    return blaming(column, (index) => {
      const bytes = readBytes(index)
      context.budget.spend(PARSED_BYTES_PER_BYTE * bytes.length)
      return parseWkb(bytes, context)
    })
  }
}

/** A view would keep its whole batch alive, and share its bytes with other rows. */
function copy(bytes: Uint8Array, { budget }: Context): Uint8Array {
  budget.spend(BYTE_ARRAY_BYTES + bytes.length)
  return bytes.slice()
}

function countDecoder(convert: (count: bigint) => unknown): Decoder {
  return ({ data }) => {
    const counts = viewAs(BigInt64Array, data)
    return (index) => convert(counts[index] as bigint)
  }
}

/** A run of equal counts shares one `bigint`. */
function readCounts({ data }: Vector): Reader<bigint> {
  const counts = viewAs(BigInt64Array, data)
  const words = viewAs(Int32Array, data)
  let lastIndex = 0
  let last = counts[0] as bigint
  return (index) => {
    const isSame =
      words[2 * index] === words[2 * lastIndex] && words[2 * index + 1] === words[2 * lastIndex + 1]
    if (!isSame) last = counts[index] as bigint
    lastIndex = index
    return last
  }
}

/**
 * Long division over the two words of a count, which is exact in doubles and needs no `bigint`.
 * A `Date` costs more than all the rest of a row, so a run of equal ones shares one.
 */
function readDates({ data }: Vector, unit: TimeUnit): Reader<Date> {
  const words = viewAs(Int32Array, data)
  const divisor = PER_MILLISECOND[unit as keyof typeof PER_MILLISECOND]
  let last = new Date(Number.NaN)
  return (index) => {
    const low = (words[2 * index] as number) >>> 0
    const high = words[2 * index + 1] as number
    const upper = Math.floor(high / divisor)
    const rest = (high - upper * divisor) * 2 ** 32 + low
    const milliseconds = upper * 2 ** 32 + Math.floor(rest / divisor)
    // Asking the Date also notices if the caller has changed it.
    if (last.getTime() !== milliseconds) last = toDate(milliseconds)
    return last
  }
}
