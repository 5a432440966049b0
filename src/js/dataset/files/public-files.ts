// A dataset's `files`, as its user sees them.

import type { Work } from '../../base/clock.js'
import type { Literal } from '../../base/types.js'
import { decodeBound, encodeScalar, type Scalar } from '../../file/filter/scalar.js'
import type { Column } from '../../file/footer/columns.js'
import { scalarToBytes } from '../arrow/cast.js'
import type { Schema } from '../schema/fields.js'
import type { DatasetFile } from '../types.js'
import type { DataFile } from './data-file.js'

const WIDEST_BYTES = 32

/** `claims` are the sizes and counts that were known before any file was opened. */
export function* toPublicFiles(
  files: DataFile[],
  claims: Pick<DataFile, 'byteLength' | 'numRows'>[],
  { columns }: Schema,
): Work<DatasetFile[]> {
  const described: DatasetFile[] = []
  for (const { index, path, partition } of files) {
    const { byteLength, numRows } = claims[index] ?? {}
    const values = [...partition].map(([name, scalar]) => [
      name,
      toLiteral(scalar, columns.findOne(name, 'partitioning')),
    ])
    described.push({
      path,
      ...(byteLength !== undefined && { byteLength }),
      ...(numRows !== undefined && { numRows }),
      partition: Object.fromEntries(values),
    })
    yield
  }
  return described
}

/** A partition value, in the form that the bounds of `columnChunks()` have. */
function toLiteral(scalar: Scalar | null, column: Column): Literal | null {
  if (scalar === null) return null
  if (typeof scalar === 'string') return decodeBound(scalarToBytes(scalar), column, 'min')
  const view = new DataView(new ArrayBuffer(WIDEST_BYTES))
  encodeScalar(scalar, view, 0, WIDEST_BYTES)
  return decodeBound(new Uint8Array(view.buffer), column, 'min')
}
