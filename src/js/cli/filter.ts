// Turns the JSON of --filter into a filter. JSON.parse would round each number to a double, so
// numbers stay text until their column's type is known.

import { describeCause } from '../base/describe.js'
import type { Filter, SchemaField } from '../base/types.js'
import { findAmong } from '../file/footer/columns.js'
import { UsageError } from './failure.js'
import { readNumber, readString } from './literals.js'

const STRING_OR_NUMBER = /"(?:[^"\\]|\\.)*"|-?\d[\d.e+-]*/gi
/** Well past what the library accepts, and well short of the stack's end. */
const MAX_DEPTH = 500

export function parseFilter(json: string, schema: SchemaField[]): Filter {
  try {
    JSON.parse(json)
  } catch (error) {
    throw new UsageError(
      `--filter is not JSON: ${describeCause(error)}. Write it as in '{"a": {"$gt": 5}}'.`,
    )
  }
  // Every string, keys too, gains the mark "s", and every number becomes a string marked "n".
  const marked = json.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') ? `"s${token.slice(1)}` : `"n${token}"`,
  )

  const unmark = (node: unknown, field: SchemaField | undefined, depth: number): unknown => {
    if (depth > MAX_DEPTH) throw new UsageError('--filter nests too deep. Flatten it.')
    if (typeof node === 'string')
      return (node.startsWith('n') ? readNumber : readString)(node.slice(1), field?.dataType)
    if (typeof node !== 'object' || node === null) return node
    if (Array.isArray(node)) return node.map((item) => unmark(item, field, depth + 1))
    const entries = Object.entries(node).map(([markedKey, value]) => {
      const key = markedKey.slice(1)
      return [key, unmark(value, findSubject(key, field, schema), depth + 1)]
    })
    return Object.fromEntries(entries)
  }
  // The library checks the shape.
  return unmark(JSON.parse(marked), undefined, 0) as Filter
}

/** The field whose type the literals under `key` have, where those beside it have that of `field`. */
function findSubject(
  key: string,
  field: SchemaField | undefined,
  schema: SchemaField[],
): SchemaField | undefined {
  if (!field) return findAmong(schema, key)[0]
  if (key === '$any') return field.children[0]
  if (key === '$regex' || key === '$options' || key === '$bbox') return undefined
  // A map's entries have these two, whatever the file calls them.
  const inEntry = field.children[['key', 'value'].indexOf(key)]
  return findAmong(field.children, key)[0] ?? inEntry ?? field
}
