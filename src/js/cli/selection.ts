import type { ReadOptions, SchemaField } from '../base/types.js'
import type { Selection } from './arguments.js'
import { parseFilter } from './filter.js'

export function toReadOptions(selection: Selection, schema: SchemaField[]): ReadOptions {
  const { columns, filter, offset, limit } = selection
  const isName = (text: string): boolean => schema.some(({ name }) => name === text)
  return {
    // A name may itself hold a comma.
    columns: columns?.flatMap((list) => (isName(list) ? list : list.split(','))),
    filter: filter === undefined ? undefined : parseFilter(filter, schema),
    offset,
    limit,
    invalidUtf8: selection.replacesInvalidUtf8 ? 'replace' : 'error',
  }
}
