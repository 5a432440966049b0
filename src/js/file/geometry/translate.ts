// The `geometry` option, as what becomes of each selected geometry column.

import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { AS_NUMBERS } from '../../engine/batch.js'
import { GEOMETRY_OUTPUT, type WasmGeometry } from '../../engine/bindings.js'
import {
  axesOf,
  findGeometryType,
  type GeometryKind,
  kindOf,
  withAxesOf,
} from '../../values/geometry-types.js'
import type { Column, ColumnTree, Geometry } from '../footer/columns.js'

/** `ids` are those of the selected fields. */
export function translateGeometry(
  footer: { hasGeoKey(): boolean; schema(): { columns: ColumnTree; geometries: Column[] } },
  option = 'wkb',
  ids?: number[],
): WasmGeometry[] {
  // Most reads need not build the schema.
  if (option === 'wkb' && !footer.hasGeoKey()) return []
  const { columns, geometries } = footer.schema()
  const selected = ids && geometries.length > 0 && listSelected(columns, ids)
  return geometries
    .filter((column) => !selected || selected.has(column))
    .flatMap((column) => translateColumn(column, option) ?? [])
}

/** The fields that are output whole. */
function listSelected({ byId }: ColumnTree, ids: number[]): Set<Column> {
  const selected = new Set(ids.map((id) => byId[id] as Column))
  for (const column of selected) {
    for (const child of column.children) selected.add(child)
    // A map keeps both its keys and its values.
    for (let { list } = column; list; list = list.list)
      if (list.dataType.kind === 'map') selected.add(list)
  }
  return selected
}

function translateColumn(column: Column, option: string): WasmGeometry | undefined {
  const { id } = column
  const { native, metadata, isArrowOnly } = column.geometry as Geometry
  const tag = (type: number) => ({ extension: `geoarrow.${kindOf(type).toLowerCase()}`, metadata })
  if (native !== undefined)
    return isArrowOnly ? undefined : { id, output: GEOMETRY_OUTPUT.stored, ...tag(native) }
  if (option === 'wkb') return undefined
  if (option === AS_NUMBERS)
    return isArrowOnly ? undefined : { id, output: GEOMETRY_OUTPUT.numbers }
  const type = chooseType(column, option)
  return { id, output: type, ...tag(type) }
}

/** Unless the option names Z or M, the type has those of the declared types that fit it. */
function chooseType({ name, geometry }: Column, option: string): number {
  const { types } = geometry as Geometry
  const fitting = (kind: GeometryKind): number[] =>
    types.filter((type) => kind === kindOf(type) || kind === `Multi${kindOf(type)}`)
  const named = findGeometryType(option)
  if (named !== undefined && axesOf(named) !== 'xy') return named
  const kind =
    named === undefined
      ? types.map(kindOf).find((kind) => fitting(kind).length === types.length)
      : kindOf(named)
  if (kind && kind !== 'GeometryCollection') return withAxesOf(kind, fitting(kind))
  throw new ParquetError(
    'INVALID_OPTION',
    `The declared geometry types of ${quote(name)} are unknown, or fit no one GeoArrow type. Name one, as in geometry: 'multipolygon'.`,
    { column: name },
  )
}
