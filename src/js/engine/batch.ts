// A batch with the description that rows are made from, so that nothing has to parse its IPC.

import type { Bytes } from '../base/types.js'
import type { WasmOutputField } from './bindings.js'

/** Where the arrays of one IPC message lie, in pre-order. */
export interface Layout {
  /** The length and the null count of each field node. */
  nodes: Uint32Array
  /** The start and the end of each buffer, from the start of the message. */
  buffers: Uint32Array
}

/**
 * The private option of `batches()` that asks for a `DescribedBatch`. Both are plain data, so they
 * pass through a user's wrapper of a file, even one in another thread. Our own `batches`
 * functions have it as a property, which tells them from a wrapper's.
 */
export const DESCRIBE = '@@marquetry/describe'

/** The private value of the `geometry` option with which rows get WKB parsed into numbers. */
export const AS_NUMBERS = '@@marquetry/numbers'

/** A read of no rows gives one batch, with the schema message alone. */
export interface DescribedBatch extends Array<Bytes> {
  fields: WasmOutputField[]
  rows: number
  /** Of the read's rows, with this batch and by the footer's claim. Unknown under a filter. */
  fractionDone?: number | undefined
  /** Of each message after the schema. */
  layouts: Layout[]
}
