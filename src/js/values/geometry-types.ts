export const GEOMETRY_KINDS = [
  'Point',
  'LineString',
  'Polygon',
  'MultiPoint',
  'MultiLineString',
  'MultiPolygon',
  'GeometryCollection',
]

/**
 * As GeoParquet spells them. A type crosses to and from wasm as its index here. So `index % 7` is
 * its kind, and `index / 7` has the bit 1 for Z and 2 for M.
 */
export const GEOMETRY_TYPES = /* @__PURE__ */ ['', ' Z', ' M', ' ZM'].flatMap((dimensions) =>
  GEOMETRY_KINDS.map((kind) => kind + dimensions),
)

/** The index of a type that is spelt as in GeoArrow and the `geometry` option, or -1. */
export function findGeometryType(name: unknown): number {
  return GEOMETRY_TYPES.findIndex((type) => type.toLowerCase() === name)
}
