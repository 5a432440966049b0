// Geometries as GeoJSON (RFC 7946). WKB arrives parsed and checked, as the doubles that
// src/geometry/numbers.rs describes. Native encodings are read from their lists.

import type { OutputField } from '../fields.js'
import { axesOf, findGeometryType, kindOf } from '../geometry-types.js'
import { isValid, type Vector, viewAs } from '../vectors.js'
import { COST } from './budget.js'
import {
  type Context,
  checkDepth,
  type Decoder,
  type Reader,
  withColumnInErrors,
} from './decoder.js'
import { leafDecoder } from './leaves.js'

/** `dimensions` marks positions whose third number is M and not Z. */
type Geometry = { type: string; dimensions?: 'XYM' } & (
  | { coordinates: unknown[] }
  | { geometries: Geometry[] }
)

const COST_OF_GEOMETRY = COST.object + COST.array + 4 * COST.slot

export function geometryDecoder(field: OutputField, context: Context): Decoder {
  const decode = field.dataType.kind === 'binary' ? numbersDecoder : nativeDecoder
  const decodeVector = decode(field, context)
  return (vector) => withColumnInErrors(field, decodeVector(vector))
}

function numbersDecoder(_field: OutputField, context: Context): Decoder {
  return ({ offsets, data }) => {
    const numbers = viewAs(Float64Array, data)
    let at = 0
    const next = (): number => numbers[at++] as number

    const readLine = (width: number): number[][] =>
      repeat(next(), width, context, () => {
        if (width === 2) return [next(), next()]
        return width === 3 ? [next(), next(), next()] : [next(), next(), next(), next()]
      })

    const readGeometry = (depth: number): Geometry => {
      checkDepth(depth, context)
      context.budget.spend(COST_OF_GEOMETRY)
      const index = next()
      const count = next()
      const type = kindOf(index)
      const axes = axesOf(index)
      const width = axes.length
      const readPart = (): Geometry => readGeometry(depth + 1)
      let geometry: Geometry
      if (type === 'Point') geometry = { type, coordinates: readLine(width)[0] ?? [] }
      else if (type === 'LineString') geometry = { type, coordinates: readLine(width) }
      else if (type === 'Polygon')
        geometry = { type, coordinates: repeat(count, 0, context, () => readLine(width)) }
      else if (type === 'GeometryCollection')
        geometry = { type, geometries: repeat(count, 0, context, readPart) }
      else {
        const readCoordinates = () => (readPart() as { coordinates: unknown[] }).coordinates
        geometry = { type, coordinates: repeat(count, 0, context, readCoordinates) }
      }
      if (axes === 'xym') geometry.dimensions = 'XYM'
      return geometry
    }

    return (index) => {
      at = (offsets[index] as number) / numbers.BYTES_PER_ELEMENT
      return readGeometry(1)
    }
  }
}

function nativeDecoder(field: OutputField, context: Context): Decoder {
  const type = kindOf(findGeometryType(field.dataType.extension?.split('.')[1]) as number)
  let coordinate = field
  while (coordinate.dataType.kind === 'list') coordinate = coordinate.children[0] as OutputField
  const axes = coordinate.children.map(({ name }) => name).join('')
  const decodeAxes = coordinate.children.map((axis) => leafDecoder(axis, context))

  const positionReader = ({ children }: Vector): Reader<number[]> => {
    const readers = children.map((vector, axis) => {
      const read = (decodeAxes[axis] as Decoder)(vector) as Reader<number>
      return (index: number) => (isValid(vector, index) ? read(index) : Number.NaN)
    })
    // Interleaved coordinates are one array, and separated ones an array for each axis.
    const [first] = readers as [Reader<number>]
    const readAxes =
      readers.length > 1
        ? readers
        : Array.from(axes, (_, axis) => (index: number) => first(axes.length * index + axis))
    const read: Reader<number[]> = (index) => readAxes.map((readAxis) => readAxis(index))
    if (!type.endsWith('Point')) return read
    return (index) => {
      const position = read(index)
      return position.every(Number.isNaN) ? [] : position
    }
  }

  const nestedReader = (level: OutputField, vector: Vector): Reader<unknown[]> => {
    if (level === coordinate) return positionReader(vector)
    const read = nestedReader(level.children[0] as OutputField, vector.children[0] as Vector)
    return (index) => {
      let item = vector.offsets[index] as number
      const count = (vector.offsets[index + 1] as number) - item
      return repeat(count, axes.length, context, () => read(item++))
    }
  }

  return (vector) => {
    const read = nestedReader(field, vector)
    return (index) => {
      context.budget.spend(COST_OF_GEOMETRY)
      const geometry: Geometry = { type, coordinates: read(index) }
      if (axes === 'xym') geometry.dimensions = 'XYM'
      return geometry
    }
  }
}

/** Each item is an array of about `width` numbers. */
function repeat<Item>(count: number, width: number, context: Context, read: () => Item): Item[] {
  context.budget.spend(count * (COST.array + (1 + width) * COST.slot))
  const items = new Array<Item>(count)
  for (let at = 0; at < count; at++) items[at] = read()
  return items
}
