import { quote } from '../describe.js'
import { ParquetError } from '../error.js'
import { hintNearest } from '../options/hint.js'
import type { Field } from '../types.js'

/** A field with the id that wasm knows it by. Unlike a `Field`, it never reaches the user. */
export interface Column extends Pick<Field, 'name' | 'type'> {
  id: number
  physicalType: string | undefined
  logicalType: string | undefined
  children: Column[]
}

/** The schema as names, for turning the paths in options into ids. */
export class ColumnIndex {
  /** In the order of a row group's column chunks. */
  readonly leaves: Column[] = []
  readonly #roots: Column[]
  readonly #rootsByName = new Map<string, Column[]>()

  constructor(fields: Field[]) {
    let nextId = 0
    const number = ({ name, type, physicalType, logicalType, children }: Field): Column => {
      const column = {
        id: nextId++,
        name,
        type,
        physicalType,
        logicalType,
        children: children.map(number),
      }
      if (physicalType !== undefined) this.leaves.push(column)
      return column
    }
    this.#roots = fields.map(number)
    for (const root of this.#roots) {
      const namesakes = this.#rootsByName.get(root.name)
      if (namesakes) namesakes.push(root)
      else this.#rootsByName.set(root.name, [root])
    }
  }

  /** Every column that a path names: at least one. */
  find(path: string, option: string): Column[] {
    const found = this.#rootsByName.get(path) ?? findAmong(this.#roots, path)
    if (found.length > 0) return found
    const hint = hintNearest(path, listPaths(this.#roots, ''))
    throw new ParquetError('INVALID_OPTION', `Unknown column ${quote(path)} in ${option}.${hint}`, {
      column: path,
    })
  }
}

/** Names may hold dots, so an exact name wins, and otherwise every split is tried. */
function findAmong(siblings: Column[], path: string): Column[] {
  const exact = siblings.filter(({ name }) => name === path)
  if (exact.length > 0) return exact
  return siblings.flatMap((column) =>
    path[column.name.length] === '.' && path.startsWith(column.name)
      ? findWithin(column, path.slice(column.name.length + 1))
      : [],
  )
}

/** A path need not name a list's element or a map's entries. */
function findWithin(parent: Column, path: string): Column[] {
  const found = findAmong(parent.children, path)
  if (found.length > 0 || parent.type === 'struct') return found
  return parent.children.flatMap((element) => findWithin(element, path))
}

function* listPaths(siblings: Column[], prefix: string, named = true): Generator<string> {
  for (const { name, type, children } of siblings) {
    if (named) yield prefix + name
    yield* listPaths(children, named ? `${prefix}${name}.` : prefix, type === 'struct')
  }
}
