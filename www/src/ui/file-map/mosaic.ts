import { clamp, findFirst } from '../../model/arithmetic'
import type { Layout, Place } from '../../reader/layout'

/** In shares of the map's width and height. */
export interface Box {
  x: number
  y: number
  width: number
  height: number
}

/** The share of each direction that is spread evenly, so that tiny chunks can be pointed at. */
const EVEN_SHARE = 0.1

/** A strip for each row group and a piece for each chunk, with areas that follow their sizes. */
export class Mosaic {
  readonly #tops: Float64Array
  readonly #lefts: Float64Array[] = []

  constructor({ columns, sizes }: Layout) {
    const totals: number[] = []
    for (let start = 0; start < sizes.length; start += columns.length) {
      const strip = sizes.subarray(start, start + columns.length)
      totals.push(strip.reduce((sum, size) => sum + size, 0))
      this.#lefts.push(findEdges(strip))
    }
    this.#tops = findEdges(Float64Array.from(totals))
  }

  box({ group, column }: Place): Box {
    const lefts = this.#lefts[group] as Float64Array
    const [x, y] = [lefts[column] as number, this.#tops[group] as number]
    return {
      x,
      y,
      width: (lefts[column + 1] as number) - x,
      height: (this.#tops[group + 1] as number) - y,
    }
  }

  find(x: number, y: number): Place {
    const group = findPiece(this.#tops, y)
    return { group, column: findPiece(this.#lefts[group] as Float64Array, x) }
  }
}

function findEdges(sizes: Float64Array): Float64Array {
  const total = sizes.reduce((sum, size) => sum + size, 0)
  const even = 1 / sizes.length
  const edges = new Float64Array(sizes.length + 1)
  sizes.forEach((size, at) => {
    const share = EVEN_SHARE * even + (1 - EVEN_SHARE) * (total ? size / total : even)
    edges[at + 1] = (edges[at] as number) + share
  })
  return edges
}

function findPiece(edges: Float64Array, share: number): number {
  return clamp(
    findFirst(edges.length, (at) => (edges[at] as number) > share) - 1,
    0,
    edges.length - 2,
  )
}
