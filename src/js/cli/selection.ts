import type { ReadOptions, SchemaField } from '../base/types.js'
import type { DatasetReadOptions } from '../dataset/types.js'
import type { Selection } from './arguments.js'
import { parseOrderBy, parseWhere } from './clauses.js'
import { parseFilter } from './filter.js'
import { requireMainGeometry } from './geometry.js'

export function toReadOptions(selection: Selection, schema: SchemaField[]): DatasetReadOptions {
  const { columns, filter, where, take, orderBy, rowNumber, offset, limit } = selection
  const filters = where.map((text) => parseWhere(text, schema))
  if (filter !== undefined) filters.unshift(parseFilter(filter, schema))
  if (selection.bbox)
    filters.push({ [requireMainGeometry(schema, '--bbox').name]: { $bbox: selection.bbox } })
  const isName = (text: string): boolean => schema.some(({ name }) => name === text)
  return {
    // A name may itself hold a comma.
    columns: columns?.flatMap((list) => (isName(list) ? list : list.split(','))),
    filter: filters.length > 1 ? { $and: filters } : filters[0],
    take,
    orderBy: orderBy?.flatMap((text) => parseOrderBy(text, schema)),
    rowNumber,
    ...(selection.fileName !== undefined && { fileName: selection.fileName }),
    offset,
    limit,
    // The library checks it.
    geometry: selection.geometry as ReadOptions['geometry'],
    invalidUtf8: selection.replacesInvalidUtf8 ? 'replace' : 'error',
  }
}
