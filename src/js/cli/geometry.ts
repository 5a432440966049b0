import { quote } from '../base/describe.js'
import type { GeometryInfo, SchemaField } from '../base/types.js'
import { UsageError } from './failure.js'

/** GeoParquet's primary column, or else the first that is geometry. */
export function findMainGeometry(fields: SchemaField[]): SchemaField | undefined {
  return fields.find(({ geometry }) => geometry?.primary) ?? fields.find(({ geometry }) => geometry)
}

export function requireMainGeometry(schema: SchemaField[], option: string): SchemaField {
  const field = findMainGeometry(schema)
  if (field) return field
  throw new UsageError(`${option} needs a geometry column, and the file declares none.`)
}

export function parseBox(text: string): number[] {
  const box = text.split(',').map((part) => (part.trim() === '' ? Number.NaN : Number(part)))
  const [, south = 0, , north = 0] = box
  if (box.length === 4 && !box.some(Number.isNaN) && south <= north) return box
  throw new UsageError(
    `--bbox must be WEST,SOUTH,EAST,NORTH, as in -74.1,40.6,-73.8,40.9, not ${quote(text)}.`,
  )
}

/** Such as `EPSG:3857`, if the coordinate system has one. */
export function findCrsCode({ crs }: GeometryInfo): string | undefined {
  if (typeof crs === 'string') return /^\w+:\w+$/.test(crs) ? crs : undefined
  const { authority, code } = (crs?.id ?? {}) as Record<string, unknown>
  const isCode = typeof code === 'string' || typeof code === 'number'
  return typeof authority === 'string' && isCode ? `${authority}:${code}` : undefined
}
