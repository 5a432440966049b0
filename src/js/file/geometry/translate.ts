// The `geometry` option, as what becomes of each geometry column.

import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { AS_NUMBERS } from '../../engine/batch.js'
import { GEOMETRY_OUTPUT, type WasmGeometry } from '../../engine/bindings.js'
import { findGeometryType, GEOMETRY_KINDS } from '../../values/geometry-types.js'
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
  const selected = new Set<Column>()
  const select = (column: Column): void => {
    selected.add(column)
    column.children.forEach(select)
  }
  if (geometries[0]) (ids?.map((id) => columns.byId[id] as Column) ?? columns.roots).forEach(select)
  return geometries.flatMap((column) => {
    const { id } = column
    const { native, metadata, isArrowOnly } = column.geometry as Geometry
    if (native < 0 && option === AS_NUMBERS)
      return isArrowOnly ? [] : { id, output: GEOMETRY_OUTPUT.numbers }
    if (!selected.has(column) || (native < 0 ? option === 'wkb' : isArrowOnly)) return []
    const type = native < 0 ? chooseType(column, option) : native
    const extension = `geoarrow.${GEOMETRY_KINDS[type % 7]}`.toLowerCase()
    return { id, output: native < 0 ? type : GEOMETRY_OUTPUT.stored, extension, metadata }
  })
}

/** Unless the option names Z or M, the type has those of the declared types that fit it. */
function chooseType({ name, geometry }: Column, option: string): number {
  const { types } = geometry as Geometry
  const named = findGeometryType(option)
  if (named >= 7) return named
  const kind = named < 0 ? Math.max(...types.map((type) => type % 7)) : named
  // A multi kind comes three after its single one.
  const fitting = types.filter((type) => [kind, kind - 3].includes(type % 7))
  if (named >= 0 || (kind >= 0 && kind < 6 && fitting.length === types.length))
    return kind + 7 * fitting.reduce((dimensions, type) => dimensions | (type / 7), 0)
  throw new ParquetError(
    'INVALID_OPTION',
    `The file declares no one family of geometry types for ${quote(name)}. Name one, as in geometry: 'multipolygon'.`,
    { column: name },
  )
}
