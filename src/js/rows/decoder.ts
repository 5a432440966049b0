import { quote } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import type { Budget } from './budget.js'
import type { Column } from './columns.js'
import type { Vector } from './ipc/vectors.js'
import type { Times } from './times.js'

/** Gives the value in one slot of a vector. Every object but a `Date` is made anew. */
export type Reader<Value = unknown> = (index: number) => Value

/** Made once per column and read; it makes a `Reader` for each batch. */
export type Decoder<Value = unknown> = (vector: Vector) => Reader<Value>

/** Values in other forms than those of `readRows`, at every depth. */
export interface Forms {
  times: Times
  /** Given a value of a JSON column, unparsed and unchecked. */
  json?(text: string): unknown
  /** Given every entry, even if keys repeat. */
  map?(entries: [key: unknown, value: unknown][]): unknown
  /** Given the exact text of a decimal inside a Variant, whose type no schema tells. */
  variantDecimal?(text: string): unknown
}

/** What the decoders of one read share. */
export interface Context extends Forms {
  decimalAsFloat: boolean
  int64AsFloat: boolean
  binaryAsString: boolean
  /** The most levels of nesting in a Variant or a geometry. */
  depth: number
  budget: Budget
}

/** Names the column in the errors of a parser that knows only its bytes. */
export function blaming({ path }: Column, read: Reader): Reader {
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
    `A value is nested more than ${context.depth} levels deep. Raise limits.depth.`,
  )
}
