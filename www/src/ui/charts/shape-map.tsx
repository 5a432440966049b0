import type { GeometryInfo } from 'marquetry'
import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { type Bounds, toStoredBox } from '../../model/frame'
import type { Chart } from '../../reader/profile/summary'
import { useSize } from '../hooks/use-layout'
import { paintShapes } from './paint-shapes'
import { Projection } from './projection'

interface Props extends Extract<Chart, { kind: 'map' }> {
  geometry: GeometryInfo
  onBox: ((box: Bounds) => void) | undefined
}

type Pixel = [left: number, top: number]

/** A shorter drag is a click. */
const LEAST_DRAG = 4

export function ShapeMap({ shapes, frame, geometry, onBox }: Props) {
  const canvas = useRef<HTMLCanvasElement>(null)
  const { width } = useSize(canvas)
  const [drag, setDrag] = useState<{ from: Pixel; to: Pixel }>()
  const projection = useMemo(() => new Projection(frame, width), [frame, width])
  useEffect(() => {
    if (!width || !canvas.current) return
    paintShapes(canvas.current, shapes, projection, geometry.edges !== 'planar')
  }, [shapes, projection])

  function locate({ clientX, clientY }: PointerEvent): Pixel {
    const { left, top } = (canvas.current as Element).getBoundingClientRect()
    return [clientX - left, clientY - top]
  }

  function start(event: PointerEvent): void {
    if (!onBox || event.button) return
    canvas.current?.setPointerCapture(event.pointerId)
    setDrag({ from: locate(event), to: locate(event) })
  }

  function finish(event: PointerEvent): void {
    setDrag(undefined)
    if (!drag) return
    const { left, top, width, height } = span(drag.from, locate(event))
    if (Math.max(width, height) < LEAST_DRAG) return
    const southWest = projection.toCoordinates(left, top + height)
    const northEast = projection.toCoordinates(left + width, top)
    onBox?.(toStoredBox([...southWest, ...northEast], frame))
  }

  const box = drag && Object.entries(span(drag.from, drag.to))
  return (
    <figure class="shape-map">
      <div>
        <canvas
          ref={canvas}
          role="img"
          aria-label="Map of the shapes"
          style={{ height: `${projection.height}px` }}
          onPointerDown={start}
          onPointerMove={(event) => drag && setDrag({ ...drag, to: locate(event) })}
          onPointerUp={finish}
          onPointerCancel={() => setDrag(undefined)}
        />
        {box && <i style={Object.fromEntries(box.map(([side, size]) => [side, `${size}px`]))} />}
      </div>
      {onBox && <figcaption class="hint">Drag a box to filter.</figcaption>}
    </figure>
  )
}

function span([x1, y1]: Pixel, [x2, y2]: Pixel) {
  const [left, top] = [Math.min(x1, x2), Math.min(y1, y2)]
  return { left, top, width: Math.abs(x2 - x1), height: Math.abs(y2 - y1) }
}
