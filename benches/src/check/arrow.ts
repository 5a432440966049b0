// The hashes of hash.ts straight from Arrow's buffers: making the values would take minutes.
import { type Batch, Type } from '@uwdata/flechette'
import {
  hashBytes,
  hashNumber,
  hashPair,
  hashString,
  hashValue,
  LIST_SEED,
  mix,
  NULL_HASH,
} from './hash.js'

export type RowHasher = (row: number) => number

export function createHasher(batch: Batch<unknown>): RowHasher {
  const hash = createValueHasher(batch)
  return batch.nullCount > 0 ? (row) => (batch.isValid(row) ? hash(row) : NULL_HASH) : hash
}

function createValueHasher(batch: Batch<unknown>): RowHasher {
  const { type, values } = batch
  const offset = (row: number) => Number(batch.offsets[row])
  if (type.typeId === Type.Decimal) {
    // As the nearest float. The workloads' decimals have 128 bits, and at most 15 digits.
    const words = new Int32Array(
      (values as BigUint64Array).buffer,
      (values as BigUint64Array).byteOffset,
      batch.length * 4,
    )
    const divisor = 10 ** type.scale
    return (row) =>
      hashNumber(
        ((words[row * 4 + 1] as number) * 2 ** 32 + ((words[row * 4] as number) >>> 0)) / divisor,
      )
  }
  if (values instanceof BigInt64Array) {
    const words = new Int32Array(values.buffer, values.byteOffset, values.length * 2)
    return (row) => hashPair(words[row * 2] as number, words[row * 2 + 1] as number)
  }
  switch (type.typeId) {
    case Type.Binary:
    case Type.Utf8:
    case Type.LargeUtf8:
      return (row) => hashBytes(values as Uint8Array, offset(row), offset(row + 1))
    case Type.Dictionary: {
      const { cache } = batch as unknown as { cache: ArrayLike<unknown> }
      const entries = new Int32Array(cache.length)
      return (row) => {
        const index = values[row] as number
        entries[index] ||= hashValue(cache[index])
        return entries[index] ?? NULL_HASH
      }
    }
    case Type.List:
    case Type.LargeList: {
      const item = createHasher(childOf(batch, 0))
      return (row) => {
        let hash = LIST_SEED
        const end = offset(row + 1)
        for (let slot = offset(row); slot < end; slot++) hash = mix(hash, item(slot))
        return hash
      }
    }
    case Type.FixedSizeList: {
      const [item, size] = [createHasher(childOf(batch, 0)), type.stride]
      return (row) => {
        let hash = LIST_SEED
        for (let slot = size * row; slot < size * (row + 1); slot++) hash = mix(hash, item(slot))
        return hash
      }
    }
    case Type.Struct: {
      const fields = type.children.map(({ name }, index) => ({
        key: hashString(name),
        value: createHasher(childOf(batch, index)),
      }))
      return (row) =>
        fields.reduce((sum, { key, value }) => (sum + hashPair(key, value(row))) | 0, 0)
    }
    case Type.Map:
      return createMapHasher(childOf(batch, 0), offset)
    default:
      return (row) => hashValue(batch.value(row))
  }
}

/** hyparquet makes a map an object, so of the entries with one key only the last counts. */
function createMapHasher(entries: Batch<unknown>, offset: (row: number) => number): RowHasher {
  const hashKey = createHasher(childOf(entries, 0))
  const hashItem = createHasher(childOf(entries, 1))
  return (row) => {
    const seen: number[] = []
    let hash = 0
    for (let slot = offset(row + 1) - 1; slot >= offset(row); slot--) {
      const key = hashKey(slot)
      if (seen.includes(key)) continue
      seen.push(key)
      hash = (hash + hashPair(key, hashItem(slot))) | 0
    }
    return hash
  }
}

function childOf(batch: Batch<unknown>, index: number): Batch<unknown> {
  return batch.children[index] as Batch<unknown>
}
