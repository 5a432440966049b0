// The summary of geometries: all their shapes, as coarse as they must be to fit in bounded memory.
import type { GeometryInfo } from 'marquetry'
import type { GeoJson } from '../../model/fields'
import { type Fact, formatCount } from '../../model/figures'
import { type Bounds, toEastward, toStoredBox } from '../../model/frame'
import { Extent } from './extent'
import type { Shape, Summary } from './summary'

const MOST_VERTICES = 150_000
/** Across the extent. No screen shows finer ones. */
const MOST_CELLS = 4096

/** Vertices snap to a grid, on which shapes that look alike become one. */
export function outline(info: GeometryInfo): Summary {
  const extent = new Extent(info)
  const types = new Map<string, number>()
  let shapes = new Map<string, Shape>()
  let vertices = 0
  /** A power of two, so that a coarser grid keeps the lines of the finer one. */
  let cell = 2 ** -40

  function keep(shape: Shape): void {
    const snapped = snap(shape, cell)
    const key = snapped.kind + snapped.rings.map((ring) => ring.map((at) => at / cell)).join(';')
    if (shapes.has(key)) return
    shapes.set(key, snapped)
    for (const ring of snapped.rings) vertices += ring.length / 2
  }

  function coarsen(next: number): void {
    const old = shapes
    ;[cell, shapes, vertices] = [next, new Map(), 0]
    for (const shape of old.values()) keep(shape)
  }

  function addShape(kind: Shape['kind'], given: number[][][]): void {
    const rings = given.map((positions) => {
      const ring: number[] = []
      for (const [x = Number.NaN, y = Number.NaN] of positions) {
        if (Number.isFinite(x + y)) ring.push(x, y)
      }
      extent.add(ring)
      return ring
    })
    if (!rings[0]?.length) return
    const [west, south, east, north] = extent.frame.bounds.map(
      (side) => side / MOST_CELLS,
    ) as Bounds
    const finest = Math.max(east - west, north - south)
    if (cell < finest / 2) coarsen(2 ** Math.floor(Math.log2(finest)))
    keep({ kind, rings })
    while (vertices > MOST_VERTICES) coarsen(2 * cell)
  }

  function addGeometry({ type, coordinates = [], geometries = [] }: GeoJson): void {
    geometries.forEach(addGeometry)
    // biome-ignore lint/suspicious/noExplicitAny: the type tells how deep the coordinates nest
    for (const part of (type.startsWith('Multi') ? coordinates : [coordinates]) as any[]) {
      if (type.endsWith('Point')) addShape('point', [[part]])
      else if (type.endsWith('LineString')) addShape('line', [part])
      else addShape('area', part)
    }
  }

  return {
    add(value) {
      const geometry = value as GeoJson
      types.set(geometry.type, (types.get(geometry.type) ?? 0) + 1)
      addGeometry(geometry)
    },
    finish() {
      const facts: Fact[] = Array.from(types, ([type, count]) => [type, formatCount(count)])
      if (!shapes.size) return { facts }
      const { frame } = extent
      const box = toStoredBox(frame.bounds, frame)
      const [west, south, east, north] = box.map((side) => Number(side.toPrecision(9)))
      facts.push(['X', `${west} to ${east}`], ['Y', `${south} to ${north}`])
      const kept = [...shapes.values()]
      const placed = frame.crossesAntimeridian ? kept.map(moveEastward) : kept
      return { facts, chart: { kind: 'map', shapes: placed, frame } }
    },
  }
}

function moveEastward({ kind, rings }: Shape): Shape {
  return {
    kind,
    rings: rings.map((ring) => ring.map((side, at) => (at % 2 ? side : toEastward(side)))),
  }
}

/** A shape that falls within one cell becomes a point, which stays visible. */
function snap({ kind, rings }: Shape, cell: number): Shape {
  const snapped = rings.map((ring) => {
    const kept: number[] = []
    for (let at = 0; at < ring.length; at += 2) {
      const x = Math.round((ring[at] as number) / cell) * cell
      const y = Math.round((ring[at + 1] as number) / cell) * cell
      if (x !== kept.at(-2) || y !== kept.at(-1)) kept.push(x, y)
    }
    return kept
  })
  const [outer, ...holes] = snapped as [number[], ...number[][]]
  if (outer.length === 2) return { kind: 'point', rings: [outer] }
  return { kind, rings: [outer, ...holes.filter((hole) => hole.length > 2)] }
}
