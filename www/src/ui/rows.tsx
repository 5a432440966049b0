import { useState } from 'preact/hooks'
import type { Field } from '../model/fields'
import { formatCount, plural } from '../model/figures'
import type { Problem } from '../model/problem'
import { cycleSort, type View, WHOLE_FILE } from '../model/view'
import type { Query } from '../query/query'
import type { Reader } from '../reader/client'
import type { TableInfo } from '../reader/table'
import { Grid, type Jump } from './grid/grid'
import type { Task } from './hooks/use-task'
import { Notice } from './parts/notice'
import { Working } from './parts/working'

interface Props {
  reader: Reader
  info: TableInfo
  view: View
  query: Query | undefined
  /** Why the view has no query. */
  problem: Problem | undefined
  columns: number[]
  /** Undefined if the number of rows is known without one. */
  count: Task<'count'> | undefined
  firstRow: number
  charted: Field | undefined
  sought: { name: string } | undefined
  onView(view: View): void
  onChart(field: Field): void
  onRow(row: number): void
  onProblem(problem: Problem | undefined): void
}

/** The grid, and under it the count of its rows. */
export function Rows({ info, view, query, problem, count, firstRow, onView, ...grid }: Props) {
  const [jump, setJump] = useState<Jump | undefined>(firstRow ? { row: firstRow } : undefined)
  const rows = (count ? (count.value ?? count.progress)?.rows : info.numRows) ?? 0

  function explainNoRows(): string {
    if (!grid.columns.length) return 'No columns are chosen.'
    if (count?.isRunning) return 'Looking for matching rows…'
    if (count && !count.value) return 'No rows were found before the search stopped.'
    return query?.filter ? 'No rows match.' : 'There are no rows.'
  }

  function describeCount(): string {
    if (count && !count.value) return `At least ${plural(rows, 'row')}`
    if (!query?.filter) return plural(rows, 'row')
    if (info.numRows === undefined) return plural(rows, 'matching row')
    return `${formatCount(rows)} of ${plural(info.numRows, 'row')}`
  }

  if (!query) {
    return (
      <Notice problem={problem as Problem}>
        <button type="button" data-home onClick={() => onView(WHOLE_FILE)}>
          Show the whole file
        </button>
      </Notice>
    )
  }
  return (
    <>
      <Grid
        {...grid}
        {...{ query, rows, count, jump }}
        schema={info.schema}
        sort={view.sort}
        whenEmpty={explainNoRows()}
        onSort={(name, isAdded) => onView({ ...view, sort: cycleSort(view.sort, name, isAdded) })}
        onArrive={() => setJump(undefined)}
      />
      <div class="row-count">
        <output aria-label="Row count" aria-busy={count?.isRunning}>
          {describeCount()}
        </output>
        {count?.isRunning && (
          <Working label="Counting" share={count.progress?.share} onCancel={count.cancel} />
        )}
        {count?.isCancelled && (
          <button type="button" class="quiet" onClick={count.restart}>
            Count the rest
          </button>
        )}
        <RowForm onRow={(row) => setJump({ row, takesFocus: true })} />
      </div>
    </>
  )
}

function RowForm({ onRow }: { onRow(row: number): void }) {
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        const digits = String(new FormData(event.currentTarget).get('row')).replace(/\D/g, '')
        if (digits) onRow(Math.max(0, Number(digits) - 1))
      }}
    >
      <input
        name="row"
        aria-label="Go to row"
        placeholder="Go to row"
        inputMode="numeric"
        pattern="[0-9, _]+"
        autocomplete="off"
      />
      <button type="submit">Go</button>
    </form>
  )
}
