import type { Frame } from '../../model/frame'

const MARGIN = 8
const HEIGHTS = { least: 140, most: 340 }

/** A plate carrée: x and y are each scaled to pixels, and north is up. */
export class Projection {
  readonly height: number
  readonly #center: [x: number, y: number]
  readonly #scale: [x: number, y: number]

  constructor(
    { bounds: [west, south, east, north], isDegrees }: Frame,
    readonly width: number,
  ) {
    this.#center = [west / 2 + east / 2, south / 2 + north / 2]
    // A degree of longitude shrinks towards the poles.
    const squeeze = isDegrees ? Math.max(0.2, Math.cos((this.#center[1] * Math.PI) / 180)) : 1
    const [across, up] = [(east - west) * squeeze, north - south]
    const fit = Math.min((width - 2 * MARGIN) / across, (HEIGHTS.most - 2 * MARGIN) / up)
    // A single point has no extent to fit.
    const scale = Number.isFinite(fit) ? fit : width
    this.#scale = [scale * squeeze, -scale]
    this.height = Math.max(HEIGHTS.least, Math.ceil(up * scale) + 2 * MARGIN)
  }

  toPixels(x: number, y: number): [left: number, top: number] {
    return [
      (x - this.#center[0]) * this.#scale[0] + this.width / 2,
      (y - this.#center[1]) * this.#scale[1] + this.height / 2,
    ]
  }

  /** With no more decimals than tell one pixel from the next. */
  toCoordinates(left: number, top: number): [x: number, y: number] {
    const decimals = Math.min(100, Math.max(0, Math.ceil(Math.log10(-this.#scale[1]))))
    return [
      Number(((left - this.width / 2) / this.#scale[0] + this.#center[0]).toFixed(decimals)),
      Number(((top - this.height / 2) / this.#scale[1] + this.#center[1]).toFixed(decimals)),
    ]
  }
}
