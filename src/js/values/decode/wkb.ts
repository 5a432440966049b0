// Well-known binary as GeoJSON: https://libgeos.org/specifications/wkb/ and RFC 7946.

import { ParquetError } from '../../base/error.js'
import { COST } from './budget.js'
import { type Context, checkDepth } from './decoder.js'

/** A GeoJSON geometry. `dimensions` marks positions whose third number is M and not Z. */
type Geometry = { type: string; dimensions?: 'XYM' } & (
  | { coordinates: unknown[] }
  | { geometries: Geometry[] }
)

/** By WKB type code, from 1. */
const TYPES = [
  'Point',
  'LineString',
  'Polygon',
  'MultiPoint',
  'MultiLineString',
  'MultiPolygon',
  'GeometryCollection',
]
/** Curves, surfaces and triangles follow, up to this code. */
const LAST_ISO_CODE = 17
/** PostGIS and GEOS write extended WKB, which has flags where ISO adds thousands. */
const FLAG = { z: 0x8000_0000, m: 0x4000_0000, srid: 0x2000_0000 }
const CODE_BITS = 0x1fff_ffff

export function parseWkb(bytes: Uint8Array, context: Context): Geometry {
  const parser = new WkbParser(bytes, context)
  const geometry = parser.geometry(1)
  if (parser.position < bytes.length) throw invalid('bytes follow its end')
  return geometry
}

class WkbParser {
  position = 0
  readonly #view: DataView
  readonly #context: Context
  /** Each part states its own byte order and dimensions. */
  #isLittleEndian = true
  #width = 2

  constructor(bytes: Uint8Array, context: Context) {
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length)
    this.#context = context
  }

  geometry(depth: number): Geometry {
    checkDepth(depth, this.#context)
    this.#context.budget.spend(COST.object + COST.array + 4 * COST.slot)
    const order = this.#view.getUint8(this.#advance(1))
    if (order > 1) throw invalid(`its byte order is ${order}`)
    this.#isLittleEndian = order === 1
    const word = this.#uint32()
    const code = (word & CODE_BITS) % 1000
    const thousands = Math.floor((word & CODE_BITS) / 1000)
    if (code === 0 || code > LAST_ISO_CODE || thousands > 3) throw invalid(`its type is ${word}`)
    const hasZ = (thousands & 1) !== 0 || (word & FLAG.z) !== 0
    const hasM = (thousands & 2) !== 0 || (word & FLAG.m) !== 0
    if (word & FLAG.srid) this.#advance(4)
    this.#width = 2 + Number(hasZ) + Number(hasM)
    const geometry = this.#body(code, depth)
    if (hasM && !hasZ) geometry.dimensions = 'XYM'
    return geometry
  }

  #body(code: number, depth: number): Geometry {
    const type = TYPES[code - 1]
    switch (type) {
      case undefined:
        throw new ParquetError(
          'UNSUPPORTED',
          `GeoJSON has no form for WKB type ${code}. Leave the column out, or read its bytes with readParquet().`,
        )
      case 'Point': {
        const position = this.#position()
        return { type, coordinates: position.every(Number.isNaN) ? [] : position }
      }
      case 'LineString':
        return { type, coordinates: this.#line() }
      case 'Polygon':
        return { type, coordinates: this.#repeat(() => this.#line()) }
      case 'GeometryCollection':
        return { type, geometries: this.#repeat(() => this.geometry(depth + 1)) }
      default:
        return { type, coordinates: this.#repeat(() => this.#part(type, depth + 1)) }
    }
  }

  #part(whole: string, depth: number): unknown[] {
    const part = this.geometry(depth)
    if (`Multi${part.type}` === whole && 'coordinates' in part) return part.coordinates
    throw invalid(`a ${whole} holds a ${part.type}`)
  }

  #line(): number[][] {
    return this.#repeat(() => this.#position())
  }

  #position(): number[] {
    const x = this.#float64()
    const y = this.#float64()
    if (this.#width === 2) return [x, y]
    const third = this.#float64()
    return this.#width === 3 ? [x, y, third] : [x, y, third, this.#float64()]
  }

  #repeat<Item>(read: () => Item): Item[] {
    const count = this.#uint32()
    // Every item takes at least the four bytes of a count.
    if (4 * count > this.#view.byteLength - this.position) throw invalid('it ends early')
    this.#context.budget.spend(count * (COST.array + (1 + this.#width) * COST.slot))
    const items = new Array<Item>(count)
    for (let at = 0; at < count; at++) items[at] = read()
    return items
  }

  #uint32(): number {
    return this.#view.getUint32(this.#advance(4), this.#isLittleEndian)
  }

  #float64(): number {
    return this.#view.getFloat64(this.#advance(8), this.#isLittleEndian)
  }

  #advance(size: number): number {
    this.position += size
    if (this.position > this.#view.byteLength) throw invalid('it ends early')
    return this.position - size
  }
}

function invalid(reason: string): ParquetError {
  return new ParquetError(
    'CORRUPT',
    `A geometry is not valid WKB: ${reason}. Leave the column out, or read its bytes with readParquet().`,
  )
}
