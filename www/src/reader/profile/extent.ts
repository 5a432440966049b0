import type { GeometryInfo } from 'marquetry'
import { type Bounds, type Frame, TURN, toEastward } from '../../model/frame'

/** The box around some shapes. That of Fiji runs east from 177 to 182, and not from -180 to 180. */
export class Extent {
  readonly #bounds: Bounds = [Infinity, Infinity, -Infinity, -Infinity]
  /** With longitudes from 0 to 360. */
  #west = Infinity
  #east = -Infinity
  #crossesGreenwich = false

  constructor(private readonly geometry: GeometryInfo) {}

  /** A ring is x, y, x, y and so on. */
  add(ring: number[]): void {
    const bounds = this.#bounds
    for (let at = 0; at < ring.length; at += 2) {
      const [x, y] = [ring[at] as number, ring[at + 1] as number]
      bounds[0] = Math.min(bounds[0], x)
      bounds[1] = Math.min(bounds[1], y)
      bounds[2] = Math.max(bounds[2], x)
      bounds[3] = Math.max(bounds[3], y)
      this.#west = Math.min(this.#west, toEastward(x))
      this.#east = Math.max(this.#east, toEastward(x))
      // Only a planar edge can take the long way round, from 179 to -179.
      if (this.geometry.edges === 'planar')
        this.#crossesGreenwich ||= x < 0 !== (ring[0] as number) < 0
    }
  }

  get frame(): Frame {
    const [west, south, east, north] = this.#bounds
    const { crs } = this.geometry
    const isProjected = typeof crs === 'object' && crs?.type !== 'GeographicCRS'
    // A name does not tell its unit, so the coordinates must be plausible too.
    const isDegrees = !isProjected && west >= -TURN && east <= TURN && south >= -90 && north <= 90
    const isSplit = isDegrees && west >= -180 && west < 0 && east >= 0 && east <= 180
    const crossesAntimeridian = isSplit && !this.#crossesGreenwich && this.#east - this.#west < 180
    const bounds: Bounds = crossesAntimeridian
      ? [this.#west, south, this.#east, north]
      : [west, south, east, north]
    return { bounds, isDegrees, crossesAntimeridian }
  }
}
