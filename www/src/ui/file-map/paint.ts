import { clipRanges, type Range } from '../../model/ranges'
import type { Layout } from '../../reader/layout'
import type { Mosaic } from './mosaic'

// Middle tones, which suit both themes.
const VENEERS = ['#dcb67a', '#9a6238', '#c8925a', '#7c4c2e', '#e6c995', '#b0703f']
const FETCHED = '#1f9488'

export interface Scene {
  layout: Layout
  mosaic: Mosaic
  pruned: Map<number, string>
  fetched: Range[]
}

export function paint(canvas: HTMLCanvasElement, { layout, mosaic, pruned, fetched }: Scene): void {
  canvas.width = canvas.clientWidth * devicePixelRatio
  canvas.height = canvas.clientHeight * devicePixelRatio
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  const { columns, offsets, sizes } = layout
  sizes.forEach((size, chunk) => {
    const [group, column] = [Math.floor(chunk / columns.length), chunk % columns.length]
    const box = mosaic.box({ group, column })
    const [x, width] = snap(box.x, box.width, canvas.width)
    const [y, height] = snap(box.y, box.height, canvas.height)
    if (width && height) {
      context.globalAlpha = pruned.has(group) ? 0.2 : 1
      context.fillStyle = VENEERS[column % VENEERS.length] as string
      context.globalCompositeOperation = 'destination-over'
      context.fillRect(x, y, width, height)
    }
    const offset = offsets[chunk] as number
    for (const [start, end] of size ? clipRanges(fetched, offset, offset + size) : []) {
      context.globalAlpha = 1
      context.fillStyle = FETCHED
      context.globalCompositeOperation = 'source-over'
      // A band along the lower edge, which leaves the column's tone in sight.
      const band = height > 8 ? Math.round(height * 0.4) : Math.max(1, height)
      const left = x + (width * (start - offset)) / size
      context.fillRect(
        left,
        y + Math.max(0, height - band),
        Math.max(1, (width * (end - start)) / size),
        band,
      )
    }
  })
}

/** Whole pixels, less a seam where there is room for one. */
function snap(start: number, length: number, scale: number): [start: number, length: number] {
  const from = Math.round(start * scale)
  const pixels = Math.round((start + length) * scale) - from
  const seam = Math.ceil(devicePixelRatio)
  return [from, pixels > 4 * seam ? pixels - seam : pixels]
}
