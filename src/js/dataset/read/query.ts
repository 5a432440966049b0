// A read's options, checked against the dataset's schema.

import type { Work } from '../../base/clock.js'
import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { WasmGeometry } from '../../engine/bindings.js'
import type { Column } from '../../file/footer/columns.js'
import { translateGeometry } from '../../file/geometry/translate.js'
import type { Slice } from '../../file/parts/part.js'
import { checkTake, encodeOrder } from '../../file/scan/order.js'
import { compileFilter, type Residual } from '../filter/compile.js'
import { createField, type DatasetField, INT64, type Schema } from '../schema/fields.js'
import { applyTypeOptions, selectFields } from '../schema/project.js'
import type { DatasetReadOptions } from '../types.js'

/** The ids of the fields that options add. */
export const FILE_NAME = -1
export const ROW_NUMBER = -2

export interface SortKey {
  column: Column
  /** 2 if it is descending, plus 1 if its nulls go first. */
  flags: number
}

/** What a pass asks of each file's scan, beside its rows. */
export interface Projection {
  fields: DatasetField[]
  geometries: WasmGeometry[]
  options: DatasetReadOptions
  /** Each part is sorted by these, and gives only its first `limit` rows. */
  order?: { keys: SortKey[]; limit: number }
}

export interface Query extends Projection {
  filter: Residual
  /** Positions among the dataset's live rows. */
  take: Float64Array | undefined
  keys: SortKey[]
  slice: Slice
}

export function* createQuery(schema: Schema, options: DatasetReadOptions): Work<Query> {
  const { columns, dictionary, fileName, rowNumber } = options
  const findIds = (paths: readonly string[], option: string): number[] =>
    paths.flatMap((path) => schema.columns.find(path, option)).map(({ id }) => id)
  const ids = columns && findIds(columns, 'columns')
  const chosen = ids ? selectFields(schema.fields, ids) : [...schema.fields]
  const add = (option: string, field: DatasetField): void => {
    if (chosen.some(({ name }) => name === field.name)) {
      throw new ParquetError(
        'INVALID_OPTION',
        `${option} is ${quote(field.name)}, the name of a selected column. Choose another name.`,
      )
    }
    chosen.push({ ...field, nullable: false })
  }
  if (fileName) add('fileName', createField(FILE_NAME, fileName, { kind: 'utf8' }))
  if (rowNumber) add('rowNumber', createField(ROW_NUMBER, rowNumber, INT64))

  const findDictionary = (path: string): number[] =>
    path === fileName ? [FILE_NAME] : findIds([path], 'dictionary')
  const footer = { schema: () => schema, hasGeoKey: () => true }
  const geometries = translateGeometry(footer, options.geometry, ids)
  const types = {
    ...options,
    geometries,
    dictionary:
      typeof dictionary === 'object' ? new Set(dictionary.flatMap(findDictionary)) : dictionary,
  }
  const keys = encodeOrder(options.orderBy ?? [], footer).map((code) => ({
    column: schema.columns.byId[code >> 2] as Column,
    flags: code & 3,
  }))
  return {
    fields: chosen.map((field) => applyTypeOptions(field, types)),
    geometries,
    options,
    // Its range is checked once the files have been counted.
    take: options.take && checkTake(options, Number.POSITIVE_INFINITY),
    keys,
    slice: { offset: options.offset ?? 0, limit: options.limit ?? Number.POSITIVE_INFINITY },
    filter: yield* compileFilter(options.filter, schema),
  }
}
