import { TURN } from '../../model/frame'
import type { Shape } from '../../reader/profile/summary'
import type { Projection } from './projection'

/** A middle tone, which suits both themes. */
const INK = '#b87a41'

/** With `wraps`, an edge takes the short way round the globe, and may leave by one side. */
export function paintShapes(
  canvas: HTMLCanvasElement,
  shapes: Shape[],
  projection: Projection,
  wraps: boolean,
): void {
  canvas.width = projection.width * devicePixelRatio
  canvas.height = projection.height * devicePixelRatio
  const context = canvas.getContext('2d') as CanvasRenderingContext2D
  context.scale(devicePixelRatio, devicePixelRatio)
  Object.assign(context, { fillStyle: INK, strokeStyle: INK, lineJoin: 'round' })
  const isSparse = shapes.length < 2000
  const side = isSparse ? 4 : 1.5
  context.lineWidth = isSparse ? 1 : 0.5

  /** Returns how far its edges have moved it sideways. */
  function trace(ring: number[], shift: number): number {
    let turns = 0
    let moved = 0
    for (let at = 0; at < ring.length; at += 2) {
      const x = ring[at] as number
      if (wraps && at) turns -= TURN * Math.round((x - (ring[at - 2] as number)) / TURN)
      moved ||= turns
      const pixels = projection.toPixels(x + turns + shift, ring[at + 1] as number)
      if (at) context.lineTo(...pixels)
      else context.moveTo(...pixels)
    }
    return moved
  }

  for (const { kind, rings } of shapes) {
    context.globalAlpha = 0.8
    if (kind === 'point') {
      const [left, top] = projection.toPixels(...(rings[0] as [number, number]))
      context.fillRect(left - side / 2, top - side / 2, side, side)
      continue
    }
    context.beginPath()
    for (const ring of rings) {
      const moved = trace(ring, 0)
      if (moved) trace(ring, -moved)
    }
    context.stroke()
    context.globalAlpha = 0.25
    if (kind === 'area') context.fill('evenodd')
  }
}
