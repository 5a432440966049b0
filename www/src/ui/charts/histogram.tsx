import { useRef, useState } from 'preact/hooks'
import { formatCount, plural } from '../../model/figures'
import type { Bar, Chart } from '../../reader/profile/summary'
import { useSize } from '../hooks/use-layout'

type Props = Extract<Chart, { kind: 'histogram' }> & { onPick(bar: Bar): void }

/** Of the axis's font, which charts.css sets. */
const CHARACTER_WIDTH = 6.4
const LABEL_GAP = 12

export function Histogram({ bars, caption, onPick }: Props) {
  const axis = useRef<HTMLDivElement>(null)
  const { width } = useSize(axis)
  const filled = bars.filter(({ count }) => count)
  const tallest = filled.reduce((a, b) => (b.count > a.count ? b : a))
  const [pointed, setPointed] = useState<Bar>()
  const describe = ({ label, count }: Bar): string => `${label}: ${plural(count, 'row')}`

  function onKeyDown(event: KeyboardEvent): void {
    const buttons = [...(event.currentTarget as Element).querySelectorAll('button')]
    const at = buttons.indexOf(event.target as HTMLButtonElement)
    const moves = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: buttons.length - 1 }
    const next = moves[event.key as keyof typeof moves]
    if (next === undefined) return
    event.preventDefault()
    buttons[next]?.focus()
  }

  return (
    <figure class="histogram">
      <figcaption>
        <span aria-hidden="true">{formatCount(tallest.count)}</span> {caption}
      </figcaption>
      <div
        class="bins"
        role="toolbar"
        aria-label="Histogram. A bar filters by its values."
        onKeyDown={onKeyDown}
      >
        {bars.map((bar, at) =>
          bar.count ? (
            <button
              key={at}
              type="button"
              tabIndex={bar === (pointed ?? tallest) ? 0 : -1}
              aria-label={describe(bar)}
              onFocus={() => setPointed(bar)}
              onPointerEnter={() => setPointed(bar)}
              onClick={() => onPick(bar)}
            >
              <i style={{ height: `${(100 * bar.count) / tallest.count}%` }} />
            </button>
          ) : (
            <span key={at} />
          ),
        )}
      </div>
      <div ref={axis} class="axis" aria-hidden="true">
        {chooseTicks(bars, width).map((at) => (
          <span key={at} style={{ left: `${(100 * at) / bars.length}%` }}>
            {bars[at]?.tick}
          </span>
        ))}
      </div>
      <p class="reading" aria-hidden="true">
        {pointed ? describe(pointed) : 'Click a bar to filter.'}
      </p>
    </figure>
  )
}

/** The bars that get a label: as many as fit side by side, on the roundest values. */
function chooseTicks(bars: Props['bars'], width: number): number[] {
  const needed = CHARACTER_WIDTH * Math.max(...bars.map(({ tick }) => tick.length)) + LABEL_GAP
  const least = Math.ceil((needed * bars.length) / width)
  const stride = [1, 2, 4, 5, 10, 20].find((stride) => stride >= least) ?? least
  const fitting = [...bars.keys()].filter((at) => at + least <= bars.length)
  // 1000 is rounder than 200, and that than 250.
  const score = (at: number): number => {
    const digits = bars[at]?.tick.replace(/\D/g, '') ?? ''
    return digits.replace(/0+$/, '').length - digits.length / 100
  }
  const [roundest = 0] = fitting.toSorted((a, b) => score(a) - score(b))
  return fitting.length ? fitting.filter((at) => (at - roundest) % stride === 0) : [0]
}
