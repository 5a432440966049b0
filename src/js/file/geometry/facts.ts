// What a file says of its geometry columns: in GeoParquet's key `geo`, in the logical types and
// their statistics, and in a stored Arrow schema. Whatever is damaged is left out.
// https://geoparquet.org/releases/v1.1.0/, https://geoarrow.org/extension-types.html

import type { GeometryInfo } from '../../base/types.js'
import type { WasmField, WasmFooter } from '../../engine/bindings.js'
import { findGeometryType, GEOMETRY_TYPES } from '../../values/geometry-types.js'
import { type Column, type ColumnTree, countListsOfCoordinates } from '../footer/columns.js'
import { type Json, listOf, parseJson } from './json.js'
import { findSpace, METADATA_KEY } from './space.js'

const SIDES = ['xmin', 'ymin', 'xmax', 'ymax']
/** How many lists hold the coordinates of each native encoding. */
const LIST_DEPTHS = new Map<unknown, number>([
  ['point', 0],
  ['linestring', 1],
  ['polygon', 2],
  ['multipoint', 1],
  ['multilinestring', 2],
  ['multipolygon', 3],
])

/** Sets `geometry` on the fields and the columns that have it, and returns those columns. */
export function findGeometries(
  fields: WasmField[],
  tree: ColumnTree,
  footer: WasmFooter,
): Column[] {
  const geo = parseJson(footer.geoKey())
  const found: Column[] = []
  let leaf = 0

  /** `listed` is the field's entry in `geo`. */
  const visit = (field: WasmField, listed?: Json): void => {
    const column = tree.byId[field.id] as Column
    const isLogical = field.logicalType === 'GEOMETRY' || field.logicalType === 'GEOGRAPHY'
    const listedAs = isLogical || listed?.encoding === 'WKB' ? 'wkb' : listed?.encoding
    const taggedAs = field.dataType.extension?.match(/^geoarrow\.(.+)/)?.[1]
    const encoding = [listedAs, taggedAs].find((name) => name && isEncodedAs(column, name))
    if (encoding) {
      const statistics = isLogical ? footer.geospatialStatistics(leaf) : undefined
      const types = findTypes(listed?.geometry_types, statistics?.typeBits ?? 0)
      const claimed = toBox(listed?.bbox)
      const bbox = toBox(claimed ?? statistics?.bbox)
      const native = findGeometryType(encoding)
      const { crs, edges, metadata } = findSpace(field, listed, native !== undefined)
      field.geometry = {
        encoding,
        types: types.map((index) => GEOMETRY_TYPES[index] as string),
        crs,
        edges,
        ...(bbox && { bbox }),
        ...(listed && geo.primary_column === field.name && { primary: true }),
      }
      const isArrowOnly = listedAs !== encoding
      if (native !== undefined && !isArrowOnly) {
        field.dataType.extension = `geoarrow.${encoding}`
        field.metadata.set('ARROW:extension:name', field.dataType.extension)
        field.metadata.set(METADATA_KEY, metadata)
      }
      const covering = findCovering(listed?.covering?.bbox, tree)
      column.geometry = { native, types, edges, bbox: claimed, covering, metadata, isArrowOnly }
      found.push(column)
    }
    if (field.physicalType) leaf++
    for (const child of field.children) visit(child)
  }

  for (const field of fields) visit(field, geo?.columns?.[field.name])
  return found
}

function isEncodedAs(column: Column, encoding: unknown): boolean {
  if (encoding === 'wkb') return column.dataType.kind === 'binary'
  return LIST_DEPTHS.has(encoding) && countListsOfCoordinates(column) === LIST_DEPTHS.get(encoding)
}

/** By their names, or else by their bits. One that is not understood leaves them all unknown. */
function findTypes(names: Json, bits: number): number[] {
  const types: number[] = listOf(names).map((name) => GEOMETRY_TYPES.indexOf(name))
  if (types.length === 0)
    for (let index = 0; bits >> index; index++) if ((bits >> index) & 1) types.push(index)
  return types.every((index) => GEOMETRY_TYPES[index]) ? types : []
}

/** Rows are skipped by it, so it must be four floats of one struct, none named as another side. */
function findCovering(paths: Json, { roots }: ColumnTree): number[] | undefined {
  if (!paths) return undefined
  const [structName] = listOf(paths.xmin)
  const struct = roots.find(
    ({ name, dataType }) => name === structName && dataType.kind === 'struct',
  )
  const ids = new Set<number>()
  for (const side of SIDES) {
    const [parent, name] = listOf(paths[side])
    const bound = struct?.children.find((child) => child.name === name)
    const isMisnamed = name !== side && SIDES.includes(name)
    if (parent === structName && bound?.dataType.kind === 'float' && !isMisnamed) ids.add(bound.id)
  }
  return ids.size === SIDES.length ? [...ids] : undefined
}

/** `bounds` are the minima and then the maxima of x, y and perhaps z and m. */
function toBox(bounds: Json): GeometryInfo['bbox'] {
  const axes = listOf(bounds).length / 2
  if (![2, 3, 4].includes(axes)) return undefined
  const [west, south] = bounds
  const [east, north] = bounds.slice(axes)
  return [west, south, east, north].every(Number.isFinite) ? [west, south, east, north] : undefined
}
