// A geometry type is a kind with some axes. It crosses to and from wasm as its index in
// `GEOMETRY_TYPES`: see src/geometry/types.rs.

const KINDS = [
  'Point',
  'LineString',
  'Polygon',
  'MultiPoint',
  'MultiLineString',
  'MultiPolygon',
  'GeometryCollection',
] as const
const AXES = ['xy', 'xyz', 'xym', 'xyzm'] as const

export type GeometryKind = (typeof KINDS)[number]

/** As GeoParquet spells them. */
export const GEOMETRY_TYPES = /* @__PURE__ */ ['', ' Z', ' M', ' ZM'].flatMap((suffix) =>
  KINDS.map((kind) => kind + suffix),
)

/** The type that is spelt so in GeoArrow and in the `geometry` option. */
export function findGeometryType(name: unknown): number | undefined {
  const type = GEOMETRY_TYPES.findIndex((it) => it.toLowerCase() === name)
  return type < 0 ? undefined : type
}

export function kindOf(type: number): GeometryKind {
  return KINDS[type % KINDS.length] as GeometryKind
}

export function axesOf(type: number): string {
  return AXES[Math.floor(type / KINDS.length)] as string
}

/** The type of this kind that has the axes of all of `others`. */
export function withAxesOf(kind: GeometryKind, others: number[]): number {
  const has = (axis: string): boolean => others.some((type) => axesOf(type).includes(axis))
  return GEOMETRY_TYPES.indexOf(`${kind} ${has('z') ? 'Z' : ''}${has('m') ? 'M' : ''}`.trim())
}
