// Tests of all the text in a column, at any depth.
import type { Filter } from 'marquetry'
import { type Field, isBinary, isEncoded, isStruct } from '../model/fields'
import type { View } from '../model/view'
import type { Test } from './typed'

export function compileSearch({ search, binary }: View, fields: Field[]): Filter {
  const text = search.trim()
  const hasCase = text.toLowerCase() !== text.toUpperCase()
  // A search for bytes is several times faster.
  const test = hasCase ? { $regex: escapeRegex(text), $options: 'iu' } : { $contains: text }
  return anyOf(fields.flatMap((field) => findText(field, field.name, test, binary)))
}

/** One filter for each place that holds text. The element of a list has no `path`. */
export function findText(
  field: Field,
  path: string | undefined,
  test: Test,
  binary: View['binary'],
): Filter[] {
  if (!field.hasOwnPath) return []
  const on = (inner: Test) => (path === undefined ? inner : { [path]: inner }) as Filter
  if (field.dataType.kind === 'utf8' || (binary === 'text' && isBinary(field))) return [on(test)]
  if (isStruct(field)) {
    return field.children.flatMap((child) =>
      findText(child, path === undefined ? child.name : `${path}.${child.name}`, test, binary),
    )
  }
  const [element] = isEncoded(field) ? [] : field.children
  const filters = element ? findText(element, undefined, test, binary) : []
  return filters.length ? [on({ $any: anyOf(filters) } as Test)] : []
}

export function holdsText(field: Field, binary: View['binary']): boolean {
  return findText(field, undefined, {}, binary).length > 0
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')
}

export function anyOf(filters: Filter[]): Filter {
  return filters.length === 1 ? (filters[0] as Filter) : { $or: filters }
}
