// The public types of results. They import nothing, so that a user's compiler loads no internals.

/** A row: one own property per field. */
export type Row = Record<string, unknown>

export type TypedArray =
  | Int8Array
  | Int16Array
  | Int32Array
  | BigInt64Array
  | Uint8Array
  | Uint16Array
  | Uint32Array
  | BigUint64Array
  | Float32Array
  | Float64Array

/** The values of one column: a typed array if they are numbers or bigints without a null. */
export type Column = TypedArray | unknown[]

/** Some rows, as one array per column. */
export interface ColumnTable<Columns = Record<string, Column>> {
  numRows: number
  columns: Columns
}
