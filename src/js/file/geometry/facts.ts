// What a file says of its geometry columns: in GeoParquet's key `geo`, in the logical types and
// their statistics, and in a stored Arrow schema. Whatever is damaged is left out.
// https://geoparquet.org/releases/v1.1.0/, https://geoarrow.org/extension-types.html

import { classOf } from '../../base/describe.js'
import type { GeometryInfo } from '../../base/types.js'
import type { WasmField, WasmFooter } from '../../engine/bindings.js'
import { findGeometryType, GEOMETRY_TYPES } from '../../values/geometry-types.js'
import {
  type Column,
  type ColumnTree,
  countListsOfCoordinates,
  findAmong,
} from '../footer/columns.js'

const METADATA_KEY = 'ARROW:extension:metadata'
/** How many lists hold the coordinates of each native encoding. */
const LIST_DEPTHS = new Map<unknown, number>([
  ['point', 0],
  ['linestring', 1],
  ['polygon', 2],
  ['multipoint', 1],
  ['multilinestring', 2],
  ['multipolygon', 3],
])

// biome-ignore lint/suspicious/noExplicitAny: every part is checked before it is used
type Json = any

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
    const listedAs = listed?.encoding === 'WKB' ? 'wkb' : listed?.encoding
    const taggedAs = field.dataType.extension?.split('geoarrow.')[1]
    const encoding = [listedAs, taggedAs].find((name) => name && isEncodedAs(column, name))
    if (encoding) {
      const isLogical = field.logicalType?.startsWith('GEO')
      const statistics = isLogical ? [...footer.geospatialStatistics(leaf)] : []
      const types = findTypes(listed?.geometry_types, statistics.pop() ?? 0)
      const claimed = toBox(listed?.bbox)
      const bbox = toBox(claimed ?? statistics)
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
      const isArrowOnly = !isLogical && listedAs !== encoding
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

/** Its coordinate system and edges, and both as GeoArrow's metadata. */
function findSpace(
  field: WasmField,
  listed: Json,
  isNative: boolean,
): Pick<GeometryInfo, 'crs' | 'edges'> & { metadata: string } {
  const text = field.metadata.get(METADATA_KEY)
  const stored = parseJson(text)
  // Without a `crs`, GeoParquet means longitude and latitude, and GeoArrow that it is unknown.
  const { crs: given = stored?.crs ?? (listed && 'OGC:CRS84') } = listed ?? {}
  const isProjJson = classOf(given) === 'Object'
  const crs = isProjJson || isText(given) ? given : null
  const curved = [stored?.edges, listed?.edges].find((name) => isText(name) && name !== 'planar')
  const isStored = stored?.crs && (isNative || stored.crs === crs) && stored.edges === curved
  const made = {
    crs: crs ?? undefined,
    crs_type: isProjJson ? 'projjson' : undefined,
    edges: curved,
  }
  const metadata = isStored ? text : attempt(() => JSON.stringify(made))
  return { crs, edges: curved ?? 'planar', metadata: metadata ?? '{}' }
}

function findCovering(paths: Json, { roots }: ColumnTree): number[] | undefined {
  if (!paths) return undefined
  const ids = ['xmin', 'ymin', 'xmax', 'ymax'].map((side) => {
    const [bound] = findAmong(roots, listOf(paths[side]).filter(isText).join('.'))
    return bound?.dataType.kind === 'float' && !bound.list && bound.id
  })
  return toBox(ids)
}

/** Of the minima and then the maxima of two or more axes, x and y. */
function toBox(bounds: Json): GeometryInfo['bbox'] {
  const axes = listOf(bounds).length / 2
  const box = [0, 1, axes, axes + 1].map((at) => listOf(bounds)[at])
  return axes > 1 && box.every(Number.isFinite) ? (box as never) : undefined
}

const listOf = (value: Json): Json[] => (Array.isArray(value) ? value : [])
const isText = (value: Json): boolean => typeof value === 'string'
const parseJson = (text: string | undefined): Json => text && attempt(() => JSON.parse(text))

function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work()
  } catch {
    return undefined
  }
}
