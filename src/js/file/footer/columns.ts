import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { hintNearest } from '../../base/hint.js'
import type { Field } from '../../base/types.js'

/** A field with the id that wasm knows it by. Unlike a `Field`, it never reaches the user. */
export interface Column {
  id: number
  name: string
  /** A dictionary has the type of its entries. */
  type: string
  /** Whether it is a list or a map, or lies inside one. */
  isRepeated: boolean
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
    const number = (field: Field, isInList: boolean): Column => {
      const { name, physicalType, logicalType } = field
      const type = valueType(field)
      const isRepeated = isInList || (physicalType === undefined && type !== 'struct')
      const id = nextId++
      const children = field.children.map((child) => number(child, isRepeated))
      const column = { id, name, type, isRepeated, physicalType, logicalType, children }
      if (physicalType !== undefined) this.leaves.push(column)
      return column
    }
    this.#roots = fields.map((field) => number(field, false))
    for (const root of this.#roots) {
      const namesakes = this.#rootsByName.get(root.name)
      if (namesakes) namesakes.push(root)
      else this.#rootsByName.set(root.name, [root])
    }
  }

  has(path: string): boolean {
    return findAmong(this.#roots, path).length > 0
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

function valueType({ type }: Field): string {
  return type.startsWith('dictionary<') ? type.slice('dictionary<'.length, -1) : type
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
