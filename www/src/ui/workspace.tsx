import { useMemo, useRef, useState } from 'preact/hooks'
import { findColumns, listShown } from '../model/columns'
import { type Field, listUsable } from '../model/fields'
import { attempt, type Problem } from '../model/problem'
import { narrow, type View } from '../model/view'
import { compileQuery } from '../query/query'
import { writeValue } from '../query/write-value'
import type { Reader } from '../reader/client'
import type { TableInfo } from '../reader/table'
import { ChartPanel } from './charts/chart-panel'
import { FileBar } from './file-bar'
import { FileMap } from './file-map/file-map'
import { FilterBar } from './filters/filter-bar'
import { readVisit, replaceVisit, replaceVisitSoon, type Visit } from './history'
import { useTask } from './hooks/use-task'
import { Masthead } from './masthead'
import { Rows } from './rows'
import { SchemaTree } from './schema/schema-tree'
import { TrafficMeter } from './traffic-meter'

interface Props {
  reader: Reader
  info: TableInfo
  onClose(): void
}

/** A narrow screen shows one at a time. */
const PANES = ['Rows', 'Columns', 'Charts'] as const

export function Workspace({ reader, info: opened, onClose }: Props) {
  const [visit] = useState(() => readVisit() as Visit)
  const { schema } = opened
  const { source } = visit
  const [view, setView] = useState(visit.view)
  const row = useRef(visit.row)
  const [pane, setPane] = useState<(typeof PANES)[number]>('Rows')
  const [charted, setCharted] = useState<Field>()
  const [sought, setSought] = useState<{ name: string }>()
  const [rowsProblem, setRowsProblem] = useState<Problem>()
  const usable = useMemo(() => listUsable(schema), [schema])
  const columns = useMemo(
    () => findColumns(schema, attempt(() => listShown(schema, view)).value),
    [schema, view.columns, view.hide],
  )
  const { value: query, problem } = useMemo(
    () => attempt(() => compileQuery(view, schema)),
    [schema, view],
  )
  const filterKey = useMemo(() => writeValue(query?.filter), [query])
  const needsCount = query && (query.filter || opened.numRows === undefined)
  const count = useTask(reader, 'count', needsCount ? query : undefined, query ? filterKey : '')
  const { pruning } = count.value ?? count.progress ?? {}
  const total = needsCount ? count.value?.rows : opened.numRows
  // A remote dataset's size is known once it has been counted without a filter.
  const numRows = useRef(opened.numRows)
  if (!query?.filter) numRows.current ??= total
  const info = { ...opened, numRows: numRows.current }

  function changeView(next: View): void {
    setView(next)
    replaceVisit({ source, view: next, row: row.current })
  }

  function noteRow(next: number): void {
    if (next === row.current) return
    row.current = next
    replaceVisitSoon({ source, view, row: next })
  }

  function chart(field: Field): void {
    setCharted(field)
    setPane('Charts')
  }

  return (
    <>
      <Masthead onHome={onClose}>
        <FileBar {...{ reader, info, source, query, total, onClose }} columns={columns.length} />
      </Masthead>
      <nav class="panes" aria-label="Panes">
        {PANES.map((label) => (
          <button
            key={label}
            type="button"
            aria-pressed={pane === label}
            onClick={() => setPane(label)}
          >
            {label}
          </button>
        ))}
      </nav>
      <main class="workspace" data-pane={pane}>
        <SchemaTree
          {...{ schema, columns, charted }}
          onColumns={(choice) => changeView({ ...view, ...choice })}
          onChart={chart}
          onSeek={(name) => setSought({ name })}
          onShowRows={() => setPane('Rows')}
        />
        <section class="rows" aria-label="Rows">
          <FilterBar {...{ schema, usable, view }} onView={changeView} />
          <Rows
            {...{ reader, info, view, query, problem, columns, charted, sought }}
            count={needsCount ? count : undefined}
            firstRow={visit.row}
            onView={changeView}
            onChart={chart}
            onRow={noteRow}
            onProblem={setRowsProblem}
          />
        </section>
        <aside class="charts" aria-label="Charts">
          <ChartPanel
            {...{ reader, query, filterKey, total }}
            field={charted}
            knownProblem={rowsProblem}
            onNarrow={(condition) => changeView(narrow(view, condition))}
          />
          <FileMap {...{ reader, query, filterKey, pruning }} files={info.files} />
        </aside>
      </main>
      <TrafficMeter {...{ reader, info, pruning }} isLocal={!('url' in source)} />
    </>
  )
}
