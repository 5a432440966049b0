import { useEffect, useState } from 'preact/hooks'
import { plural } from '../model/figures'
import type { Query } from '../query/query'
import type { Reader } from '../reader/client'
import { useTask } from './hooks/use-task'
import { Dialog } from './parts/dialog'
import { Notice } from './parts/notice'
import { Working } from './parts/working'

interface Props {
  reader: Reader
  name: string
  query: Query
  columns: number
  /** Unknown while a filter is being counted. */
  rows: number | undefined
  onClose(): void
}

export function DownloadDialog({ reader, name, query, columns, rows, onClose }: Props) {
  const [format, setFormat] = useState<'csv' | 'arrows'>()
  const task = useTask(reader, 'download', format && { query, format }, format ?? '')
  const { value, progress = 0, problem, isRunning } = task

  function start(next: typeof format): void {
    if (problem) task.restart()
    setFormat(next)
  }

  useEffect(() => {
    if (!value) return
    const href = URL.createObjectURL(value)
    const download = `${name.replace(/\.(parquet|parq|pq)$/i, '')}.${format}`
    Object.assign(document.createElement('a'), { href, download }).click()
    setTimeout(() => URL.revokeObjectURL(href), 60_000)
    setFormat(undefined)
  }, [value])

  return (
    <Dialog title="Download the selection" onClose={onClose}>
      <p class="muted">
        {rows === undefined ? 'All matching rows' : plural(rows, 'row')},{' '}
        {plural(columns, 'column')}
      </p>
      <div class="choices">
        <button type="button" onClick={() => start('arrows')}>
          <strong>Arrow</strong>
          <span class="muted">An IPC stream with exact types, for Polars, pandas or DuckDB</span>
        </button>
        <button type="button" onClick={() => start('csv')}>
          <strong>CSV</strong>
          <span class="muted">For spreadsheets. Text that looks like a formula is guarded.</span>
        </button>
      </div>
      {isRunning && (
        <Working
          label={`${plural(progress, 'row')} written`}
          share={rows && progress / rows}
          onCancel={() => setFormat(undefined)}
        />
      )}
      {problem && <Notice problem={problem} onRetry={task.restart} />}
    </Dialog>
  )
}
