import { useMemo, useState } from 'preact/hooks'
import { findColumns, listPaths } from '../model/fields'
import { formatBytes, plural } from '../model/figures'
import type { View } from '../model/view'
import type { FileInfo, Reader } from '../reader/client'
import { DownloadDialog } from './download-dialog'
import { FilterBar } from './filter-bar'
import { Grid } from './grid/grid'
import { Icon } from './icon'
import { FileMap } from './map/file-map'
import { Masthead } from './masthead'
import { Notice } from './notice'
import { ProfilePanel } from './profile/profile-panel'
import { SchemaTree } from './schema-tree'
import { RowCount, TrafficMeter } from './status'
import { useTask } from './use-task'

interface Props {
  reader: Reader
  info: FileInfo
  name: string
  isLocal: boolean
  view: View
  onView(view: View): void
  onClose(): void
}

/** A narrow screen shows one at a time. */
const PANES = ['Rows', 'Columns', 'Charts'] as const

export function Workspace({ reader, info, name, isLocal, view, onView, onClose }: Props) {
  const { schema, numRows, byteLength } = info
  const [pane, setPane] = useState<(typeof PANES)[number]>('Rows')
  const [charted, setCharted] = useState<string>()
  const [isDownloading, setDownloading] = useState(false)
  const [jump, setJump] = useState<{ row: number }>()
  const paths = useMemo(() => listPaths(schema), [schema])
  const columns = useMemo(() => findColumns(schema, view.columns), [schema, view.columns])

  const isFiltered = view.conditions.length > 0
  const filterKey = JSON.stringify([view.conditions, view.match])
  const count = useTask(reader, 'count', isFiltered ? view : undefined, filterKey)
  const tally = count.value ?? count.progress
  const rows = isFiltered ? (tally?.rows ?? 0) : numRows
  const facts = [plural(numRows, 'row'), plural(schema.length, 'column')]
  if (byteLength !== undefined) facts.push(formatBytes(byteLength))

  function chart(path: string): void {
    setCharted(path)
    setPane('Charts')
  }

  function explainNoRows(): string {
    if (!columns.length) return 'No columns are chosen.'
    if (count.isRunning) return 'Looking for matching rows…'
    if (count.problem || count.isCancelled) return 'No rows were found before the search stopped.'
    return isFiltered ? 'No rows match this filter.' : 'This file has no rows.'
  }

  return (
    <>
      <Masthead onHome={onClose}>
        <div class="file">
          <h1 title={name}>{name}</h1>
          <span class="muted">{facts.join(' · ')}</span>
        </div>
        <button type="button" class="quiet another" onClick={onClose}>
          Open another
        </button>
        <button
          type="button"
          aria-label="Download"
          disabled={!columns.length}
          onClick={() => setDownloading(true)}
        >
          <Icon name="download" />
          <span class="wide">Download</span>
        </button>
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
          schema={schema}
          columns={columns}
          charted={charted}
          onColumns={(names) => onView({ ...view, columns: names })}
          onChart={chart}
        />
        <section class="rows" aria-label="Rows">
          <FilterBar paths={paths} view={view} onView={onView} />
          {count.problem && <Notice problem={count.problem} />}
          <Grid
            key={filterKey}
            {...{ reader, schema, view, columns, rows, jump, charted }}
            whenEmpty={explainNoRows()}
            onChart={chart}
          />
          <RowCount
            count={isFiltered ? count : undefined}
            rows={rows}
            total={numRows}
            onJump={(row) => setJump({ row })}
          />
        </section>
        <aside class="charts" aria-label="Charts">
          <ProfilePanel {...{ reader, view, filterKey, paths }} path={charted} />
          <FileMap reader={reader} info={info} plan={tally?.plan} />
        </aside>
      </main>
      <TrafficMeter {...{ reader, info, isLocal }} plan={tally?.plan} />
      {isDownloading && (
        <DownloadDialog
          {...{ reader, name, view }}
          columns={columns.length}
          rows={isFiltered ? count.value?.rows : numRows}
          onClose={() => setDownloading(false)}
        />
      )}
    </>
  )
}
