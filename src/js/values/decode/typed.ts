// The typed array that holds the values of a field, for columns and for `list: 'typed'`.

import type { OutputField } from '../fields.js'
import type { TypedArray } from '../shapes.js'
import type { TemporalType } from '../units.js'
import { type Vector, viewAs } from '../vectors.js'
import type { Context, Reader } from './decoder.js'
import { asBigInt, asNumber, chooseTimeForm, millisecondCopier } from './times.js'

export interface TypedForm {
  Type: {
    new (length: number): TypedArray
    new (buffer: ArrayBufferLike, byteOffset: number, length: number): TypedArray
    BYTES_PER_ELEMENT: number
  }
  /** Whether a vector's data is such an array already, unless it has a dictionary. */
  isStored: boolean
  /** Set if the values are its counts as milliseconds. */
  instant?: TemporalType
}

/** Up to this many numbers are copied sooner than a view of them is made. */
const LONGEST_LOOP = 16

const SIGNED = { 8: Int8Array, 16: Int16Array, 32: Int32Array, 64: BigInt64Array }
const UNSIGNED = { 8: Uint8Array, 16: Uint16Array, 32: Uint32Array, 64: BigUint64Array }

/** `undefined` unless the values are all numbers or all bigints. */
export function findTypedForm(field: OutputField, context: Context): TypedForm | undefined {
  const type = field.dataType
  if (type.kind === 'float')
    return { Type: type.bitWidth > 32 ? Float64Array : Float32Array, isStored: type.bitWidth > 16 }
  if (type.kind === 'int' && (type.bitWidth < 64 || context.int64 === 'int64'))
    return { Type: (type.signed ? SIGNED : UNSIGNED)[type.bitWidth], isStored: true }
  if (!('unit' in type)) return undefined
  const form = chooseTimeForm(type, context)
  if (form === asNumber) return { Type: Float64Array, isStored: false, instant: type }
  const isStored = !('bitWidth' in type) || type.bitWidth === 64
  return form === asBigInt ? { Type: BigInt64Array, isStored } : undefined
}

/** Puts the slots from `start` up to `end`, none of which is null, into `target` at `offset`. */
export type Copier = (target: TypedArray, offset: number, start: number, end: number) => void

export function typedCopier(form: TypedForm, vector: Vector, read: Reader): Copier {
  if (form.instant && !vector.dictionary) return millisecondCopier(vector, form.instant, read)
  const stored = form.isStored && !vector.dictionary && viewAs(form.Type, vector.data)
  return (target, offset, start, end) => {
    const shift = offset - start
    if (!stored) for (let at = start; at < end; at++) target[shift + at] = read(at) as number
    else if (end - start > LONGEST_LOOP) target.set(stored.subarray(start, end) as never, offset)
    else for (let at = start; at < end; at++) target[shift + at] = stored[at] as number
  }
}
