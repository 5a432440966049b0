// Estimates the heap that values take. A few bytes of a file can stand for billions of values, and
// an engine that runs out of heap ends the process instead of throwing.

import { ParquetError } from '../../base/error.js'
import type { OutputField } from '../fields.js'
import type { Vector } from '../vectors.js'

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
  /** An object whose keys are not known ahead, and each of its properties. */
  object: 64,
  property: 64,
}

/** An object with more keys is a hash table, which is at worst a third full. */
const MOST_FAST_KEYS = 127
const HASHED_KEY_COST = 72

export class Budget {
  spent = 0
  readonly #limit: number

  constructor(limit: number) {
    this.#limit = limit
  }

  spend(bytes: number): void {
    this.spent += bytes
    if (this.spent <= this.#limit) return
    throw new ParquetError(
      'LIMIT',
      `The rows take at least ${Math.ceil(this.spent)} bytes, more than the limit of ${this.#limit} bytes. Use iterateRows(), select fewer columns or rows, or raise limits.outputBytes.`,
    )
  }
}

/** Of a number, bigint or `Date`. Anything else is paid for as it is made. */
export function costOfScalar(value: unknown): number {
  if (typeof value === 'number') return value === (value | 0) ? 0 : COST.double
  return typeof value === 'bigint' ? COST.bigint : value instanceof Date ? COST.date : 0
}

/** The mean cost of a row or a struct, without what its readers spend. */
export function costOfObject(fields: OutputField[], vectors: Vector[], hasDates: boolean): number {
  let bytes = 24 + (fields.length > MOST_FAST_KEYS ? HASHED_KEY_COST * fields.length : 0)
  for (const [at, field] of fields.entries())
    bytes += costOfSlot(field, vectors[at] as Vector, hasDates)
  return bytes
}

/** The mean over a vector, without what its reader spends: strings, bytes and the items of lists. */
export function costOfSlot(field: OutputField, vector: Vector, hasDates: boolean): number {
  const valid = 1 - vector.nullCount / (vector.length || 1)
  return COST.slot + valid * costOfValue(field, vector, hasDates)
}

function costOfValue(field: OutputField, { children }: Vector, hasDates: boolean): number {
  const type = field.dataType
  switch (type.kind) {
    case 'int':
      return type.bitWidth === 64
        ? COST.bigint
        : type.bitWidth === 32 && !type.signed
          ? COST.double
          : 0
    case 'float':
      return COST.double
    case 'date':
    case 'timestamp':
      return hasDates ? COST.date : COST.bigint
    case 'time':
    case 'duration':
      return COST.bigint
    case 'fixedSizeBinary':
      return field.extension ? COST.string + 24 : COST.bytes + type.byteWidth
    case 'list':
    case 'fixedSizeList':
      return COST.array
    case 'map':
      return COST.map
    case 'struct':
      return field.extension ? 0 : costOfObject(field.children, children, hasDates)
    default:
      return 0
  }
}
