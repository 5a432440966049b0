import { clipRanges, type Range } from '../../model/ranges'
import type { Layout } from '../../reader/layout'
import type { Mosaic } from './mosaic'

// Middle tones, which suit both themes.
const VENEERS = ['#dcb67a', '#9a6238', '#c8925a', '#7c4c2e', '#e6c995', '#b0703f']
const FETCHED = '#1f9488'
const PRUNED_ALPHA = 0.2

export interface Scene {
  layout: Layout
  mosaic: Mosaic
  /** What a filter has not pruned of a row group, or undefined if that is all of it. */
  findLive(group: number): Range[] | undefined
  fetched: Range[]
}

export function paint(
  canvas: HTMLCanvasElement,
  { layout, mosaic, findLive, fetched }: Scene,
): void {
  canvas.width = canvas.clientWidth * devicePixelRatio
  canvas.height = canvas.clientHeight * devicePixelRatio
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  const { columns, offsets, sizes } = layout
  sizes.forEach((size, chunk) => {
    const [group, column] = [Math.floor(chunk / columns.length), chunk % columns.length]
    const box = mosaic.box({ group, column })
    const [x, width] = snap(box.x, box.width, canvas.width)
    const [y, height] = snap(box.y, box.height, canvas.height)
    const offset = offsets[chunk] as number
    const fill = (ranges: Range[], depth: number): void => {
      for (const [start, end] of size ? clipRanges(ranges, offset, offset + size) : []) {
        const left = x + (width * (start - offset)) / size
        const length = Math.max(1, (width * (end - start)) / size)
        context.fillRect(left, y + Math.max(0, height - depth), length, depth)
      }
    }
    const live = findLive(group)
    if (width && height) {
      context.globalCompositeOperation = 'destination-over'
      context.fillStyle = VENEERS[column % VENEERS.length] as string
      context.globalAlpha = live ? PRUNED_ALPHA : 1
      context.fillRect(x, y, width, height)
      context.globalAlpha = 1
      fill(live ?? [], height)
    }
    context.globalCompositeOperation = 'source-over'
    context.fillStyle = FETCHED
    // A band along the lower edge, which leaves the column's tone in sight.
    fill(fetched, height > 8 ? Math.round(height * 0.4) : Math.max(1, height))
  })
}

/** Whole pixels, less a seam where there is room for one. */
function snap(start: number, length: number, scale: number): [start: number, length: number] {
  const from = Math.round(start * scale)
  const pixels = Math.round((start + length) * scale) - from
  const seam = Math.ceil(devicePixelRatio)
  return [from, pixels > 4 * seam ? pixels - seam : pixels]
}
