import { useMemo, useState } from 'preact/hooks'
import { formatCount, formatShare, formatSize } from '../../model/figures'
import type { Layout } from '../../reader/layout'
import { BarList } from '../parts/bar-list'

const FIRST_COLUMNS = 10
const MORE_COLUMNS = 100

/** Each column's total, from the largest. */
export function ColumnSizes({ layout, onPick }: { layout: Layout; onPick(column: number): void }) {
  const { columns, totals } = layout
  const [length, setLength] = useState(FIRST_COLUMNS)
  const ranked = useMemo(() => [...totals.entries()].sort((a, b) => b[1] - a[1]), [totals])
  const bars = ranked.slice(0, length).map(([column, size]) => ({
    label: columns[column] as string,
    size,
    figure: describeTotal(layout, column),
    title: `${formatCount(size)} bytes`,
    onPick: () => onPick(column),
  }))
  return (
    <>
      <h3 class="sizes">Size by column</h3>
      <BarList label="Size by column" bars={bars} />
      {length < ranked.length && (
        <button type="button" class="quiet" onClick={() => setLength(length + MORE_COLUMNS)}>
          Show more
        </button>
      )}
    </>
  )
}

export function describeTotal({ totals, total }: Layout, column: number): string {
  const size = totals[column] as number
  return `${formatSize(size)} (${formatShare(size, total)})`
}
