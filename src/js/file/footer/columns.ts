import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { hintNearest } from '../../base/hint.js'
import type { DataType, SchemaField } from '../../base/types.js'
import type { WasmField } from '../../engine/bindings.js'
import { formatType } from '../../values/types.js'

/** The reader's own facts about a geometry column. */
export interface Geometry {
  /** The type of its native encoding. Unset for WKB. */
  native: number | undefined
  /** The declared ones. */
  types: number[]
  edges: string
  /** From the key `geo`. */
  bbox: number[] | undefined
  /** The ids of the fields with each row's xmin, ymin, xmax and ymax. */
  covering: number[] | undefined
  /** Of its GeoArrow extension type. */
  metadata: string
  /** Whether only a stored Arrow schema says that it is geometry. */
  isArrowOnly: boolean
}

/** A field of the file. Unlike a `SchemaField`, it never reaches the user. */
export interface Column {
  id: number
  name: string
  dataType: DataType
  /** The innermost list or map that it lies inside. */
  list: Column | undefined
  physicalType: string | undefined
  logicalType: string | undefined
  children: Column[]
  geometry?: Geometry
}

/** A map is a list of entries. */
export function isList({ physicalType, dataType }: Column): boolean {
  return physicalType === undefined && dataType.kind !== 'struct'
}

/** `undefined` unless the column is a struct of coordinates, or lists of those. */
export function countListsOfCoordinates(column: Column, lists = 0): number | undefined {
  const { dataType, children } = column
  if (dataType.kind === 'list') return countListsOfCoordinates(children[0] as Column, lists + 1)
  const axes = children.map(({ name, physicalType }) => physicalType === 'DOUBLE' && name)
  return children[1] && /^x,y(,z)?(,m)?$/.test(axes.join()) ? lists : undefined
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
  readonly roots: Column[]
  readonly #rootsByName = new Map<string, Column[]>()

  constructor(fields: WasmField[]) {
    this.roots = fields.map((field) => this.#add(field))
    for (const root of this.roots) {
      const namesakes = this.#rootsByName.get(root.name)
      if (namesakes) namesakes.push(root)
      else this.#rootsByName.set(root.name, [root])
    }
  }

  /** Every column that a path names, from the top or from inside `parent`: at least one. */
  find(path: string, option: string, parent?: Column): Column[] {
    const siblings = parent?.children ?? this.roots
    const found = (!parent && this.#rootsByName.get(path)) || findAmong(siblings, path)
    if (found.length > 0) return found
    const hint = hintNearest(path, listPaths(siblings, ''))
    throw new ParquetError('INVALID_OPTION', `Unknown column ${quote(path)} in ${option}.${hint}`, {
      column: path,
    })
  }

  findOne(path: string, option: string, parent?: Column): Column {
    const [column, namesake] = this.find(path, option, parent)
    if (column && !namesake) return column
    throw new ParquetError(
      'INVALID_OPTION',
      `Cannot use ${quote(path)} in ${option}: the file has it twice. Do that after reading.`,
      { column: path },
    )
  }

  #add(field: WasmField, list?: Column): Column {
    const { id, name, dataType, physicalType, logicalType } = field
    const column: Column = { id, name, dataType, list, physicalType, logicalType, children: [] }
    this.byId[id] = column
    if (physicalType !== undefined) this.leaves.push(column)
    column.children = field.children.map((child) =>
      this.#add(child, isList(column) ? column : list),
    )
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
