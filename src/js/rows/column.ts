import { allocateBytes } from '../base/bytes.js'
import { quote } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import { COST, costOfSlot } from '../values/decode/budget.js'
import type { Context, Reader } from '../values/decode/decoder.js'
import { findTypedForm, type TypedForm, typedCopier } from '../values/decode/typed.js'
import type { OutputField } from '../values/fields.js'
import type { Column, TypedArray } from '../values/shapes.js'
import { type Vector, viewAs } from '../values/vectors.js'

/** V8 makes a hash table of an array whose length is set higher, but not of one that grows. */
const LONGEST_PRESIZED = 2 ** 25
/** V8 ends the process when an array grows much further. */
const LONGEST_ARRAY = 100_000_000

/** Gathers a field's batches into one array. */
export class ColumnBuilder {
  readonly #field: OutputField
  readonly #context: Context
  readonly #form: TypedForm | undefined
  #values: Column
  #length = 0
  #dictionary: Vector | undefined
  /** Null, and then the values of the dictionary's entries, once they have been read. */
  #entries: unknown[] = []

  constructor(field: OutputField, context: Context) {
    this.#field = field
    this.#context = context
    // JSON.stringify makes an object of a typed array.
    this.#form = context.isJsonSafe ? undefined : findTypedForm(field, context)
    this.#values = this.#empty()
  }

  /** If there is no room for the vector, it makes room for `capacity` values in all. */
  append(vector: Vector, read: Reader, capacity: number): void {
    const [form, start] = [this.#form, this.#length]
    this.#length += vector.length
    if (form && !Array.isArray(this.#values) && !vector.validity) {
      this.#context.budget.spend(vector.length * form.Type.BYTES_PER_ELEMENT)
      if (this.#length > this.#values.length) this.#values = resize(this.#values, capacity, form)
      typedCopier(form, vector, read)(this.#values, start, 0, vector.length)
      return
    }
    const values = this.#growArray(vector, start, capacity)
    const { dictionary } = vector
    if (dictionary && dictionary !== this.#dictionary) {
      this.#dictionary = dictionary
      this.#entries = new Array(1 + dictionary.length)
      this.#entries[0] = null
    }
    if (dictionary) fillFromEntries(values, start, vector, read, this.#entries)
    else fill(values, start, vector.length, read)
  }

  /** Gives the values so far, and starts anew. */
  take(): Column {
    let values = this.#values
    if (Array.isArray(values)) values.length = this.#length
    else if (values.length > this.#length) values = values.slice(0, this.#length)
    this.#values = this.#empty()
    this.#length = 0
    return values
  }

  #empty(): Column {
    // The null spares V8 a copy of the whole array for each wider kind of value that it meets.
    return this.#form ? new this.#form.Type(0) : [null]
  }

  #growArray(vector: Vector, start: number, capacity: number): unknown[] {
    if (this.#length > LONGEST_ARRAY) {
      const { path } = this.#field
      throw new ParquetError(
        'LIMIT',
        `Column ${quote(path)} has at least ${this.#length} values, and the limit of an Array is ${LONGEST_ARRAY}. Use iterateColumns().`,
        { column: path },
      )
    }
    const before = this.#values
    const values = Array.isArray(before) ? before : [null]
    // A typed column has met its first null.
    const moved = values === before ? 0 : start
    const cost = costOfSlot(this.#field, vector, this.#context)
    this.#context.budget.spend(vector.length * cost + moved * COST.bigint)
    if (values.length < this.#length)
      values.length = Math.max(values.length, Math.min(capacity, LONGEST_PRESIZED))
    for (let at = 0; at < moved; at++) values[at] = before[at]
    this.#values = values
    return values
  }
}

function resize(values: TypedArray, length: number, { Type }: TypedForm): TypedArray {
  const resized = new Type(allocateBytes(length * Type.BYTES_PER_ELEMENT).buffer, 0, length)
  resized.set(values as never)
  return resized
}

function fill(values: unknown[], start: number, length: number, read: Reader): void {
  for (let at = 0; at < length; at++) values[start + at] = read(at)
}

/** Reads each entry once, unless its value is an object, which rows must not share. */
function fillFromEntries(
  values: unknown[],
  start: number,
  { length, validity, data }: Vector,
  read: Reader,
  entries: unknown[],
): void {
  const indices = viewAs(Int32Array, data)
  for (let at = 0; at < length; at++) {
    let entry = (indices[at] as number) + 1
    // No branch on the bit, which would be mispredicted.
    if (validity) entry &= -(((validity[at >>> 3] as number) >> (at & 7)) & 1)
    let value = entries[entry]
    if (value === undefined) {
      value = read(at)
      if (typeof value !== 'object') entries[entry] = value
    }
    values[start + at] = value
  }
}
