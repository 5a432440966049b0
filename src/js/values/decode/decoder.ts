import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { OutputField } from '../fields.js'
import type { Vector } from '../vectors.js'
import type { Budget } from './budget.js'
import type { TimeForm } from './times.js'

/** Gives the value in one slot of a vector. Every object is made anew. */
export type Reader<Value = unknown> = (index: number) => Value

/** Made once per column and read; it makes a `Reader` for each batch. */
export type Decoder<Value = unknown> = (vector: Vector) => Reader<Value>

/** The forms that values take, at every depth. */
export interface Forms {
  time: TimeForm
  /** `'text'` is as stored, and unchecked. */
  json: 'parse' | 'text'
  /** `'entries'` keeps repeated keys. `'json'` is an object if the keys are strings, or else entries. */
  map: 'map' | 'object' | 'entries' | 'json'
  interval: 'bytes' | 'text'
  /** Set if a column's strings are kept together, so that they may share large pieces of text. */
  isByColumn?: boolean
}

/** What the decoders of one read share. */
export interface Context extends Forms {
  decimalAsFloat: boolean
  list: 'array' | 'typed'
  /** `'json'` is a number, or text beyond ±(2^53 − 1). */
  int64: 'int64' | 'float64' | 'string' | 'json'
  isJsonSafe: boolean
  binaryAsString: boolean
  replacesInvalidUtf8: boolean
  /** The most levels of nesting in a Variant or a geometry. */
  depth: number
  budget: Budget
}

/** Names the column in the errors of a parser that knows only its bytes. */
export function withColumnInErrors({ path }: OutputField, read: Reader): Reader {
  return (index) => {
    try {
      return read(index)
    } catch (cause) {
      if (cause instanceof ParquetError && cause.column !== undefined) throw cause
      // Anything else is the engine's refusal: a string too long, or a stack too deep.
      const code = cause instanceof ParquetError ? cause.code : 'LIMIT'
      const message = `Column ${quote(path)}: ${(cause as Error).message}`
      throw new ParquetError(code, message, { column: path, cause })
    }
  }
}

export function checkDepth(depth: number, context: Context): void {
  if (depth <= context.depth) return
  throw new ParquetError(
    'LIMIT',
    `A value nests at least ${depth} levels deep, and the limit is ${context.depth}. Raise limits.depth.`,
  )
}
