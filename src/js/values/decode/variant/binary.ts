// The binary encoding of Variant:
// https://github.com/apache/parquet-format/blob/master/VariantEncoding.md

import { quote } from '../../../base/describe.js'
import { ParquetError } from '../../../base/error.js'
import { formatDecimal, formatUuid } from '../../format.js'
import type { Row } from '../../shapes.js'
import { decodeUtf8 } from '../../utf8.js'
import { COST, costOfGrownObject, costOfScalar } from '../budget.js'
import { type Context, checkDepth } from '../decoder.js'
import { narrowInteger } from '../numbers.js'
import { setOwn } from '../objects.js'
import { chooseTimeForm } from '../times.js'

/** Gives the name of an object field from its id. */
export type Keys = (id: number) => string

const BASIC = { primitive: 0, shortString: 1, object: 2, array: 3 }
const TIME = { kind: 'time', bitWidth: 64, unit: 'us' } as const
const LARGEST_SCALE = 38

export function invalidVariant(reason: string): ParquetError {
  return new ParquetError('CORRUPT', `A Variant is not valid: ${reason}. Leave the column out.`)
}

export function holdsObject(value: Uint8Array): boolean {
  return ((value[0] ?? 0) & 3) === BASIC.object
}

/** Names are decoded when first asked for. */
export function parseKeys(metadata: Uint8Array): Keys {
  const header = readUnsigned(metadata, 0, 1)
  if ((header & 15) !== 1) {
    throw new ParquetError(
      'UNSUPPORTED',
      `Variant version ${header & 15} is not supported. Leave the column out.`,
    )
  }
  const width = (header >> 6) + 1
  const count = readUnsigned(metadata, 1, width)
  const base = 1 + width * (count + 2)
  const names = new Map<number, string>()
  let decodedBytes = 0
  return (id) => {
    let name = names.get(id)
    if (name !== undefined) return name
    if (id >= count) throw invalidVariant('a field id is not in the metadata')
    const start = base + readUnsigned(metadata, 1 + width * (id + 1), width)
    const end = base + readUnsigned(metadata, 1 + width * (id + 2), width)
    decodedBytes += end - start
    if (start > end || end > metadata.length || decodedBytes > metadata.length) {
      throw invalidVariant('the offsets of its field names are wrong')
    }
    name = decodeText(metadata.subarray(start, end))
    names.set(id, name)
    return name
  }
}

export function parseVariant(value: Uint8Array, keys: Keys, context: Context): unknown {
  return new ValueParser(value, keys, context).value(0, 1)
}

class ValueParser {
  readonly #bytes: Uint8Array
  readonly #keys: Keys
  readonly #context: Context
  /** Offsets could point at the same bytes again and again, so no more bytes may be read than there are. */
  #unused: number

  constructor(bytes: Uint8Array, keys: Keys, context: Context) {
    this.#bytes = bytes
    this.#keys = keys
    this.#context = context
    this.#unused = bytes.length
  }

  value(start: number, depth: number): unknown {
    const first = this.#unsigned(start, 1)
    const header = first >> 2
    switch (first & 3) {
      case BASIC.primitive:
        return this.#pay(this.#primitive(header, start + 1))
      case BASIC.shortString:
        return this.#pay(decodeText(this.#view(start + 1, header), this.#context))
      case BASIC.object:
        return this.#object(header, start + 1, depth)
      default:
        return this.#array(header, start + 1, depth)
    }
  }

  #pay(value: unknown): unknown {
    let cost = costOfScalar(value)
    if (typeof value === 'string') cost = COST.string + 2 * value.length
    else if (value instanceof Uint8Array) cost = COST.bytes + value.length
    this.#context.budget.spend(cost)
    return value
  }

  #object(header: number, start: number, depth: number): Row {
    checkDepth(depth, this.#context)
    const offsetWidth = (header & 3) + 1
    const idWidth = ((header >> 2) & 3) + 1
    const countWidth = header & 16 ? 4 : 1
    const count = this.#unsigned(start, countWidth)
    const ids = start + countWidth
    const offsets = ids + count * idWidth
    const values = offsets + (count + 1) * offsetWidth
    this.#use(ids, values - ids)
    this.#context.budget.spend(costOfGrownObject(count))
    const object: Row = {}
    for (let at = 0; at < count; at++) {
      const key = this.#keys(readUnsigned(this.#bytes, ids + at * idWidth, idWidth))
      if (Object.hasOwn(object, key)) throw invalidVariant(`an object has ${quote(key)} twice`)
      const offset = readUnsigned(this.#bytes, offsets + at * offsetWidth, offsetWidth)
      setOwn(object, key, this.value(values + offset, depth + 1))
    }
    return object
  }

  #array(header: number, start: number, depth: number): unknown[] {
    checkDepth(depth, this.#context)
    const offsetWidth = (header & 3) + 1
    const countWidth = header & 4 ? 4 : 1
    const count = this.#unsigned(start, countWidth)
    const offsets = start + countWidth
    const values = offsets + (count + 1) * offsetWidth
    this.#use(offsets, values - offsets)
    this.#context.budget.spend(COST.array + COST.slot * count)
    const array = new Array<unknown>(count)
    for (let at = 0; at < count; at++) {
      const offset = readUnsigned(this.#bytes, offsets + at * offsetWidth, offsetWidth)
      array[at] = this.value(values + offset, depth + 1)
    }
    return array
  }

  #primitive(id: number, start: number): unknown {
    const { time } = this.#context
    switch (id) {
      case 0:
        return null
      case 1:
      case 2:
        return id === 1
      case 3:
        return this.#number(start, 1).getInt8(0)
      case 4:
        return this.#number(start, 2).getInt16(0, true)
      case 5:
        return this.#number(start, 4).getInt32(0, true)
      case 6:
        return narrowInteger(this.#int64(start), this.#context)
      case 7:
        return this.#number(start, 8).getFloat64(0, true)
      case 8:
      case 9:
      case 10:
        return this.#decimal(start, 4 << (id - 8))
      case 11:
        return time(this.#number(start, 4).getInt32(0, true), {
          kind: 'date',
          bitWidth: 32,
          unit: 'day',
        })
      case 12:
      case 13:
        return time(this.#int64(start), {
          kind: 'timestamp',
          unit: 'us',
          timezone: id === 12 ? 'UTC' : '',
        })
      case 14:
        return this.#number(start, 4).getFloat32(0, true)
      case 15:
        return this.#view(start + 4, this.#unsigned(start, 4)).slice()
      case 16:
        return decodeText(this.#view(start + 4, this.#unsigned(start, 4)), this.#context)
      case 17:
        return chooseTimeForm(TIME, this.#context)(this.#int64(start), TIME)
      case 18:
      case 19:
        return time(this.#int64(start), {
          kind: 'timestamp',
          unit: 'ns',
          timezone: id === 18 ? 'UTC' : '',
        })
      case 20:
        return formatUuid(this.#view(start, 16))
      default:
        throw new ParquetError(
          'UNSUPPORTED',
          `Variant type ${id} is not supported. Leave the column out.`,
        )
    }
  }

  #decimal(start: number, width: number): unknown {
    const scale = this.#unsigned(start, 1)
    if (scale > LARGEST_SCALE) throw invalidVariant(`a decimal has the scale ${scale}`)
    let bits = 0n
    for (let at = width - 4; at >= 0; at -= 4) {
      bits = (bits << 32n) | BigInt(this.#unsigned(start + 1 + at, 4))
    }
    const text = formatDecimal(BigInt.asIntN(8 * width, bits), scale)
    return this.#context.decimalAsFloat ? Number(text) : text
  }

  #int64(start: number): bigint {
    return this.#number(start, 8).getBigInt64(0, true)
  }

  /** Copies a number's bytes, which costs less than a `DataView` for each value. */
  #number(start: number, size: number): DataView {
    this.#use(start, size)
    for (let at = 0; at < size; at++) scratch.setUint8(at, this.#bytes[start + at] as number)
    return scratch
  }

  #unsigned(start: number, size: number): number {
    this.#use(start, size)
    return readUnsigned(this.#bytes, start, size)
  }

  #view(start: number, size: number): Uint8Array {
    this.#use(start, size)
    return this.#bytes.subarray(start, start + size)
  }

  #use(start: number, size: number): void {
    if (start + size > this.#bytes.length) throw invalidVariant('it ends early')
    this.#unused -= size
    if (this.#unused < 0) throw invalidVariant('its values overlap')
  }
}

const scratch = new DataView(new ArrayBuffer(8))

function readUnsigned(bytes: Uint8Array, start: number, size: number): number {
  if (start + size > bytes.length) throw invalidVariant('it ends early')
  let value = 0
  for (let at = size - 1; at >= 0; at--) value = value * 256 + (bytes[start + at] as number)
  return value
}

function decodeText(bytes: Uint8Array, context?: Context): string {
  const text = decodeUtf8(bytes, context?.replacesInvalidUtf8)
  if (text === undefined) throw invalidVariant('a string is not UTF-8')
  return text
}
