import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { hintNearest } from '../../base/hint.js'
import type { DataType, SchemaField } from '../../base/types.js'
import type { WasmField } from '../../engine/bindings.js'
import { formatType } from '../../values/types.js'

/** A field of the file. Unlike a `SchemaField`, it never reaches the user. */
export interface Column {
  id: number
  name: string
  dataType: DataType
  /** Whether it is a list or a map, or lies inside one. */
  isRepeated: boolean
  physicalType: string | undefined
  logicalType: string | undefined
  children: Column[]
}

export function toPublicField({ id, name, dataType, ...rest }: WasmField): SchemaField {
  const type = dataType.dictionary ? `dictionary<${formatType(dataType)}>` : formatType(dataType)
  return {
    name,
    type,
    dataType: { ...dataType },
    ...rest,
    children: rest.children.map(toPublicField),
  }
}

/** The file's fields, for turning the paths in options into ids. */
export class ColumnTree {
  readonly byId: Column[] = []
  /** In the order of a row group's column chunks. */
  readonly leaves: Column[] = []
  readonly #roots: Column[]
  readonly #rootsByName = new Map<string, Column[]>()

  constructor(fields: WasmField[]) {
    this.#roots = fields.map((field) => this.#add(field, false))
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

  #add(field: WasmField, isInList: boolean): Column {
    const { id, name, dataType, physicalType, logicalType } = field
    const isRepeated = isInList || (physicalType === undefined && dataType.kind !== 'struct')
    const column: Column = {
      id,
      name,
      dataType,
      isRepeated,
      physicalType,
      logicalType,
      children: [],
    }
    this.byId[id] = column
    if (physicalType !== undefined) this.leaves.push(column)
    column.children = field.children.map((child) => this.#add(child, isRepeated))
    return column
  }
}

type Tree<Node> = { name: string; dataType: DataType; children: Node[] }

/** Names may hold dots, so an exact name wins, and otherwise every split is tried. */
export function findAmong<Node extends Tree<Node>>(siblings: Node[], path: string): Node[] {
  const exact = siblings.filter(({ name }) => name === path)
  if (exact.length > 0) return exact
  return siblings.flatMap((column) =>
    path[column.name.length] === '.' && path.startsWith(column.name)
      ? findWithin(column, path.slice(column.name.length + 1))
      : [],
  )
}

/** A path need not name a list's element or a map's entries. */
function findWithin<Node extends Tree<Node>>(parent: Node, path: string): Node[] {
  const found = findAmong(parent.children, path)
  if (found.length > 0 || parent.dataType.kind === 'struct') return found
  return parent.children.flatMap((element) => findWithin(element, path))
}

function* listPaths(siblings: Column[], prefix: string, named = true): Generator<string> {
  for (const { name, dataType, children } of siblings) {
    if (named) yield prefix + name
    yield* listPaths(children, named ? `${prefix}${name}.` : prefix, dataType.kind === 'struct')
  }
}
