// Finds the dataset's fields in one file.

import type { DataType } from '../../base/types.js'
import type { DatasetField } from './fields.js'
import { joinTypes, mismatchError, pairFields, pairingType } from './merge.js'

/**
 * Gives the file's field for one of the dataset's, or nothing if all its values are null. It throws
 * if their types do not agree, so a mismatch fails only the reads that use the column.
 */
export type FindField = (id: number) => DatasetField | undefined

export function matchFields(fields: DatasetField[], own: DatasetField[]): FindField {
  const found: (DatasetField | (() => Error))[] = []
  const fail = (field: DatasetField, createError: () => Error): void => {
    found[field.id] = createError
    for (const child of field.children) fail(child, createError)
  }
  const match = (
    fields: DatasetField[],
    own: DatasetField[],
    prefix: string,
    parent?: DataType,
  ): void => {
    const pairs = pairFields(fields, own, parent)
    for (const [at, field] of fields.entries()) {
      const other = pairs[at]
      if (!other || other.dataType.kind === 'null') continue
      const column = prefix + field.name
      if (joinTypes(field, other) === field.dataType) {
        found[field.id] = other
        match(field.children, other.children, `${column}.`, pairingType(field, parent))
      } else {
        fail(field, () => mismatchError(column, field, other))
      }
    }
  }
  match(fields, own, '')
  return (id) => {
    const field = found[id]
    if (typeof field === 'function') throw field()
    return field
  }
}
