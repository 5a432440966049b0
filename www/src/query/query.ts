import type { Filter } from 'marquetry'
import { findColumns, listShown } from '../model/columns'
import { type Field, isPlain, listUsable } from '../model/fields'
import { fail } from '../model/problem'
import type { Condition, View } from '../model/view'
import { compileCondition } from './condition'
import { anyOf, compileSearch } from './search'

export interface SortKey {
  column: string
  descending?: boolean
}

/** A view in the library's terms. */
export interface Query {
  columns: string[] | undefined
  filter: Filter | undefined
  orderBy: SortKey[] | undefined
  binary: View['binary']
}

export function compileQuery(view: View, schema: Field[]): Query {
  const usable = listUsable(schema)
  const find = (path: string): Field =>
    usable.get(path) ?? fail('VIEW', `The file has no column "${path}", or has it twice.`)
  const compile = (condition: Condition): Filter => compileCondition(condition, find(condition[0]))

  const columns = listShown(schema, view)
  const chosen = view.conditions.map(compile)
  const filters = view.match === 'any' && chosen.length ? [anyOf(chosen)] : chosen
  filters.push(...view.also.map(compile))
  if (view.search.trim()) {
    const shown = findColumns(schema, columns).map((index) => schema[index] as Field)
    filters.push(compileSearch(view, shown))
  }
  const keys = view.sort.map(([column, direction]): SortKey => {
    if (!isPlain(find(column))) fail('VIEW', `The values of "${column}" have no order.`)
    return direction === 'asc' ? { column } : { column, descending: true }
  })
  return {
    columns,
    filter: filters.length > 1 ? { $and: filters } : filters[0],
    orderBy: keys.length ? keys : undefined,
    binary: view.binary,
  }
}
