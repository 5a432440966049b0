// Geometry columns across files.

import type { GeometryInfo } from '../../base/types.js'
import { GEOMETRY_OUTPUT, type WasmGeometry } from '../../engine/bindings.js'
import { axesOf, GEOMETRY_TYPES, type GeometryKind, kindOf } from '../../values/geometry-types.js'
import { createField, type DatasetField, dropExtension, EXTENSION_PREFIX } from './fields.js'

/** The names of the lists' elements, by a type's kind: see `nest` in src/geometry/fields.rs. */
const ELEMENTS: Partial<Record<GeometryKind, string[]>> = {
  LineString: ['vertices'],
  Polygon: ['rings', 'vertices'],
  MultiPoint: ['points'],
  MultiLineString: ['linestrings', 'vertices'],
  MultiPolygon: ['polygons', 'rings', 'vertices'],
}

/** What two columns must agree on. Writers spell one system in many ways, so its code stands for it. */
export function describeGeometry({ encoding, crs, edges }: GeometryInfo): string {
  const id = Object(crs).id
  const spelt = typeof crs === 'string' ? crs : crs ? JSON.stringify(crs) : 'an unknown system'
  const name = id?.authority ? `${id.authority}:${id.code}` : spelt
  // Parquet stores longitude first in either.
  return `${encoding} in ${name === 'EPSG:4326' ? 'OGC:CRS84' : name} with ${edges} edges`
}

/** The declared types of both, which are unknown if those of either are. */
export function joinGeometry(field: DatasetField, other: DatasetField): Partial<DatasetField> {
  const { geometry, geometryFacts } = field.geometry ? field : other
  if (!geometry || !geometryFacts) return {}
  const both = [field, other].map((it) => it.geometryFacts?.types ?? [])
  const types = both.every(({ length }) => length > 0) ? [...new Set(both.flat())] : []
  return {
    geometry: { ...geometry, types: types.map((index) => GEOMETRY_TYPES[index] as string) },
    geometryFacts: { ...geometryFacts, types },
  }
}

/** One file's GeoParquet metadata, without the boxes and types that other files may go beyond. */
export function generalizeGeoKey(text: string): string {
  try {
    const geo = JSON.parse(text)
    for (const column of Object.values<object>(geo.columns))
      Object.assign(column, { bbox: undefined, geometry_types: [] })
    return JSON.stringify(geo)
  } catch {
    return text
  }
}

/** The output field that a scan gives under these instructions. */
export function applyGeometry(
  field: DatasetField,
  { output, extension, metadata }: WasmGeometry,
): DatasetField {
  const applied: DatasetField = { ...(extension ? dropExtension(field) : field), isGeometry: true }
  if (output !== GEOMETRY_OUTPUT.stored) applied.dataType = { kind: 'binary' }
  if (output >= 0) {
    const axes = axesOf(output)
    const element = (name: string): DatasetField => ({
      ...createField(field.id, name, { kind: 'float', bitWidth: 64 }),
      nullable: false,
    })
    let list = applied
    for (const name of [...(ELEMENTS[kindOf(output)] ?? []), axes]) {
      list.dataType =
        name === axes ? { kind: 'fixedSizeList', listSize: axes.length } : { kind: 'list' }
      delete list.physicalType
      list.children = [element(name)]
      list = list.children[0] as DatasetField
    }
  }
  if (!extension) return applied
  applied.dataType = { ...applied.dataType, extension }
  applied.metadata.set(`${EXTENSION_PREFIX}name`, extension)
  applied.metadata.set(`${EXTENSION_PREFIX}metadata`, metadata ?? '')
  return applied
}
