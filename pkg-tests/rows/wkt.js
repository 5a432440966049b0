// The GeoJSON that a geometry's well-known text stands for.

const TYPES = ['Point', 'LineString', 'Polygon']
  .flatMap((type) => [type, `Multi${type}`])
  .concat('GeometryCollection')

export function parseWkt(text) {
  const tokens = text.match(/[(),]|[^\s(),]+/g)
  const accept = (...wanted) => wanted.includes(tokens[0]) && tokens.shift()

  function list(readItem) {
    if (accept('EMPTY')) return []
    const items = []
    while (accept('(', ',')) items.push(readItem())
    tokens.shift()
    return items
  }

  function position() {
    const length = tokens.findIndex((token) => token === ',' || token === ')')
    return tokens.splice(0, length).map(Number)
  }

  const point = () => list(position)[0] ?? []
  const line = () => list(position)
  const polygon = () => list(line)
  const COORDINATES = {
    Point: point,
    LineString: line,
    Polygon: polygon,
    MultiPoint: () => list(() => (/^[(E]/.test(tokens[0]) ? point() : position())),
    MultiLineString: polygon,
    MultiPolygon: () => list(polygon),
  }

  function geometry() {
    const name = tokens.shift()
    const type = TYPES.find((candidate) => candidate.toUpperCase() === name)
    const mark = accept('Z', 'M', 'ZM') === 'M' && { dimensions: 'XYM' }
    if (type === 'GeometryCollection') return { type, geometries: list(geometry), ...mark }
    return { type, coordinates: COORDINATES[type](), ...mark }
  }

  return geometry()
}
