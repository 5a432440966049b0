import { ParquetError } from '../../base/error.js'
import type { DataType } from '../../base/types.js'
import { widenHalf } from '../float16.js'
import { viewAs } from '../vectors.js'
import type { Context, Decoder } from './decoder.js'

let smallBigInts: (bigint | undefined)[] | undefined

export function numberDecoder(type: Extract<DataType, { kind: 'int' | 'float' }>): Decoder {
  if (type.kind === 'float') return NUMBERS[`float${type.bitWidth}`]
  return NUMBERS[`${type.signed ? 'int' : 'uint'}${type.bitWidth}`]
}

/** Each type has a closure of its own, so that the engine sees one kind of array in each. */
const NUMBERS = {
  int8({ data }) {
    const values = viewAs(Int8Array, data)
    return (index) => values[index]
  },
  int16({ data }) {
    const values = viewAs(Int16Array, data)
    return (index) => values[index]
  },
  int32({ data }) {
    const values = viewAs(Int32Array, data)
    return (index) => values[index]
  },
  int64({ data }) {
    const values = viewAs(BigInt64Array, data)
    const words = viewAs(Int32Array, data)
    return (index) => {
      const low = words[2 * index] as number
      const isSmall = low === (low << 16) >> 16 && words[2 * index + 1] === low >> 31
      return isSmall ? smallBigInt(low) : values[index]
    }
  },
  uint8({ data }) {
    return (index) => data[index]
  },
  uint16({ data }) {
    const values = viewAs(Uint16Array, data)
    return (index) => values[index]
  },
  uint32({ data }) {
    const values = viewAs(Uint32Array, data)
    return (index) => values[index]
  },
  uint64({ data }) {
    const values = viewAs(BigUint64Array, data)
    return (index) => values[index]
  },
  float16({ data }) {
    const values = viewAs(Uint16Array, data)
    return (index) => widenHalf(values[index] as number)
  },
  float32({ data }) {
    const values = viewAs(Float32Array, data)
    return (index) => values[index]
  },
  float64({ data }) {
    const values = viewAs(Float64Array, data)
    return (index) => values[index]
  },
} satisfies Record<string, Decoder>

/** A `bigint` is a heap object, and collecting is the main cost of rows, so small ones are shared. */
function smallBigInt(int16: number): bigint {
  smallBigInts ??= new Array(2 ** 16)
  const slot = int16 & 0xffff
  smallBigInts[slot] ??= BigInt(int16)
  return smallBigInts[slot] as bigint
}

/** In JSON and Variant the writer picks an integer's width, so its value decides its type. */
export function narrowInteger(
  integer: bigint,
  { int64 }: Pick<Context, 'int64'>,
): number | bigint | string {
  const number = Number(integer)
  if (Number.isSafeInteger(number)) return number
  if (int64 !== 'float64') return int64 === 'int64' ? integer : String(integer)
  if (Number.isFinite(number) && BigInt(number) === integer) return number
  throw new ParquetError(
    'OUT_OF_RANGE',
    "An integer would be rounded as a double. Leave out int64: 'float64'.",
  )
}
