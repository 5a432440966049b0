import { useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { clamp } from '../../model/arithmetic'
import { type Fact, formatCount, formatShare, plural } from '../../model/figures'
import { clipRanges, type Range, sumRanges } from '../../model/ranges'
import type { Place } from '../../reader/layout'
import { useSize } from '../hooks/use-layout'
import { useActivity, useTask } from '../hooks/use-task'
import { Facts } from '../parts/facts'
import { describeReason } from '../traffic-meter'
import { ColumnSizes, describeTotal } from './column-sizes'
import { Mosaic } from './mosaic'
import { paint } from './paint'
import { type MappedFile, usePruning } from './use-pruning'

const STEPS: Record<string, [groups: number, columns: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-20, 0],
  PageDown: [20, 0],
  Home: [0, Number.NEGATIVE_INFINITY],
  End: [0, Number.POSITIVE_INFINITY],
}

export function Chunks(props: MappedFile) {
  const { reader, member, layout, query } = props
  const { groupRows } = layout
  const [place, setPlace] = useState<Place>({ group: 0, column: 0 })
  const { group, column } = place
  const { ranges: fetched } = useActivity(reader)
  const mosaic = useMemo(() => new Mosaic(layout), [layout])
  const { pruned, findLive, hasPruned } = usePruning(props)
  const canvas = useRef<HTMLCanvasElement>(null)
  const { width } = useSize(canvas)
  useEffect(() => {
    // A large map is repainted only once the reads pause.
    const delay = layout.sizes.length > 5000 ? 150 : 0
    const scene = { layout, mosaic, findLive, fetched }
    const timer = setTimeout(() => canvas.current && paint(canvas.current, scene), delay)
    return () => clearTimeout(timer)
  }, [layout, mosaic, findLive, fetched, width])

  // The last facts stay until the next arrive, so that the panel does not flicker.
  const facts = useRef<Fact[]>([])
  facts.current =
    useTask(reader, 'chunk', { member, place, binary: query?.binary }).value ?? facts.current

  function point({ clientX, clientY }: PointerEvent): void {
    const { left, top, width, height } = (canvas.current as Element).getBoundingClientRect()
    setPlace(mosaic.find((clientX - left) / width, (clientY - top) / height))
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key]
    if (!step) return
    event.preventDefault()
    setPlace({
      group: clamp(group + step[0], 0, groupRows.length - 1),
      column: clamp(column + step[1], 0, layout.columns.length - 1),
    })
  }

  const box = mosaic.box(place)
  const percent = (share: number): string => `${100 * share}%`
  const chunk = group * layout.columns.length + column
  const [offset, size] = [layout.offsets[chunk] as number, layout.sizes[chunk] as number]
  const sizeIn = (ranges: Range[]): number => sumRanges(clipRanges(ranges, offset, offset + size))
  const liveRanges = findLive(group)
  const reason = describeReason(pruned.get(group) ?? 'pageIndex')
  const ownFacts: Fact[] = [['Read', formatShare(sizeIn(fetched), size)]]
  if (liveRanges)
    ownFacts.push(['Pruned', `${formatShare(size - sizeIn(liveRanges), size)}, by ${reason}`])
  ownFacts.push(['Whole column', describeTotal(layout, column)])
  return (
    <>
      <div
        class="map"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the arrow keys
        tabIndex={0}
        aria-label="Row groups by columns. Arrow keys move between chunks."
        style={{ height: `${clamp(groupRows.length * 16, 64, 200)}px` }}
        onKeyDown={onKeyDown}
        onPointerMove={point}
        onPointerDown={point}
      >
        <canvas ref={canvas} />
        <i
          style={{
            left: percent(box.x),
            top: percent(box.y),
            width: percent(box.width),
            height: percent(box.height),
          }}
        />
      </div>
      <ul class="legend">
        <li class="stored">Chunk, by size</li>
        <li class="fetched">Read</li>
        {hasPruned && <li class="pruned">Pruned</li>}
      </ul>
      <div aria-live="polite">
        <h3>
          {layout.columns[column]}{' '}
          <span class="muted">
            group {formatCount(group)} · {plural(groupRows[group] ?? 0, 'row')}
          </span>
        </h3>
        <Facts facts={[...facts.current, ...ownFacts]} />
      </div>
      <ColumnSizes layout={layout} onPick={(column) => setPlace({ group, column })} />
    </>
  )
}
