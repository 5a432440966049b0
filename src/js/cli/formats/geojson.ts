// A FeatureCollection (RFC 7946), with one feature on each line.

import { quote } from '../../base/describe.js'
import type { GeometryInfo, ReadOptions, SchemaField } from '../../base/types.js'
import type { OutputField } from '../../values/fields.js'
import { objectWriter, toJson } from '../../values/format-json.js'
import { UsageError } from '../failure.js'
import { findCrsCode, findMainGeometry, requireMainGeometry } from '../geometry.js'
import type { LineFormat } from './lines.js'

/** The column that gives the features their geometry, and a selection that includes it. */
export function selectFeatures(
  schema: SchemaField[],
  { columns }: ReadOptions,
): { geometry: SchemaField; columns: ReadOptions['columns'] } {
  const selected = findMainGeometry(schema.filter(({ name }) => columns?.includes(name)))
  const geometry = selected ?? requireMainGeometry(schema, '--format geojson')
  return { geometry, columns: selected || !columns ? columns : [...columns, geometry.name] }
}

export function featureCollection(columns: OutputField[], geometry: SchemaField): LineFormat {
  const at = columns.findIndex((it) => it.name === geometry.name && it.extension === 'geometry')
  if (at < 0) {
    throw new UsageError(
      `${quote(geometry.name)} is geometry only to Arrow. Name its type, as in --geometry multipolygon.`,
    )
  }
  const others = <Item>(items: Item[]): Item[] => items.filter((_, index) => index !== at)
  const writeProperties = objectWriter(others(columns))
  let separator = ''
  return {
    header: `{"type":"FeatureCollection",${nameCrs(geometry.geometry as GeometryInfo)}"features":[\n`,
    line(row) {
      const members = `"geometry":${toJson(row[at])},"properties":${writeProperties(others(row))}`
      const line = `${separator}{"type":"Feature",${members}}\n`
      separator = ','
      return line
    },
    footer: ']}\n',
  }
}

/** RFC 7946 knows only longitude and latitude. GDAL reads any other from this older member. */
function nameCrs(geometry: GeometryInfo): string {
  const code = findCrsCode(geometry)
  if (!code || code === 'OGC:CRS84' || code === 'EPSG:4326') return ''
  const name = `urn:ogc:def:crs:${code.replace(':', '::')}`
  return `"crs":${toJson({ type: 'name', properties: { name } })},`
}
