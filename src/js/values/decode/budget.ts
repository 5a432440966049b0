// Estimates the heap that values take. A few bytes of a file can stand for billions of values, and
// an engine that runs out of heap ends the process instead of throwing.

import { ParquetError } from '../../base/error.js'
import type { OutputField } from '../fields.js'
import type { Vector } from '../vectors.js'
import type { Context } from './decoder.js'
import { MOST_FIXED_KEYS } from './objects.js'
import { asBigInt, asNumber, chooseTimeForm } from './times.js'

/** Bytes, as measured in Node. Browsers compress pointers, and need about half. */
export const COST = {
  slot: 8,
  double: 16,
  bigint: 24,
  /** Without its characters. */
  string: 32,
  date: 112,
  array: 48,
  /** A `Uint8Array` and its buffer, without their bytes. */
  bytes: 200,
  map: 184,
  object: 56,
}

/** Of the properties of an object with this many keys, if engines keep it as a hash table. */
function costOfHashTable(keys: number): number {
  return 3 * COST.slot * 2 ** Math.ceil(Math.log2(1.5 * keys))
}

/** Of an object that gets its keys one by one, without their values. */
export function costOfGrownObject(keys: number): number {
  return COST.object + (keys > 16 ? costOfHashTable(keys) : 2 * COST.slot * keys)
}

export class Budget {
  spent = 0
  readonly limit: number

  constructor(limit: number) {
    this.limit = limit
  }

  spend(bytes: number): void {
    this.spent += bytes
    if (this.spent <= this.limit) return
    throw new ParquetError(
      'LIMIT',
      `The rows take at least ${Math.ceil(this.spent)} bytes, more than the limit of ${this.limit} bytes. Use iterateRows() or iterateColumns(), select fewer columns or rows, or raise limits.outputBytes.`,
    )
  }
}

/** Of a number, bigint or `Date`. Anything else is paid for as it is made. */
export function costOfScalar(value: unknown): number {
  if (typeof value === 'number') return value === (value | 0) ? 0 : COST.double
  return typeof value === 'bigint' ? COST.bigint : value instanceof Date ? COST.date : 0
}

/** The mean cost of a row or a struct, without what its readers spend. */
export function costOfObject(fields: OutputField[], vectors: Vector[], context: Context): number {
  let bytes = 3 * COST.slot + (fields.length > MOST_FIXED_KEYS ? costOfHashTable(fields.length) : 0)
  for (const [at, field] of fields.entries())
    bytes += costOfSlot(field, vectors[at] as Vector, context)
  return bytes
}

/** The mean over a vector, without what its reader spends: strings, bytes and the items of lists. */
export function costOfSlot(field: OutputField, vector: Vector, context: Context): number {
  const valid = 1 - vector.nullCount / (vector.length || 1)
  return COST.slot + valid * costOfValue(field, vector, context)
}

function costOfValue(field: OutputField, { children }: Vector, context: Context): number {
  const type = field.dataType
  switch (type.kind) {
    case 'int':
      if (type.bitWidth < 64) return type.bitWidth === 32 && !type.signed ? COST.double : 0
      return context.int64 === 'int64' ? COST.bigint : COST.string + COST.slot
    case 'float':
      return COST.double
    case 'date':
    case 'timestamp':
    case 'time':
    case 'duration': {
      const form = chooseTimeForm(type, context)
      // Text is joined from pieces, and takes about as much as a `Date`.
      return form === asBigInt ? COST.bigint : form === asNumber ? COST.double : COST.date
    }
    case 'fixedSizeBinary':
      return field.extension === 'uuid' ? COST.string + 24 : COST.bytes + type.byteWidth
    case 'list':
    case 'fixedSizeList':
      return COST.array
    case 'map':
      return COST.map
    case 'struct':
      return field.extension ? 0 : costOfObject(field.children, children, context)
    default:
      return 0
  }
}
