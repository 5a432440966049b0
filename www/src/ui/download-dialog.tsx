import { useEffect, useState } from 'preact/hooks'
import { plural } from '../model/figures'
import type { View } from '../model/view'
import type { Reader } from '../reader/client'
import { Dialog } from './dialog'
import { Notice } from './notice'
import { useTask } from './use-task'
import { Working } from './working'

interface Props {
  reader: Reader
  name: string
  view: View
  columns: number
  /** Unknown while a filter is being counted. */
  rows: number | undefined
  onClose(): void
}

export function DownloadDialog({ reader, name, view, columns, rows, onClose }: Props) {
  const [format, setFormat] = useState<'csv' | 'arrows'>()
  const {
    value,
    progress = 0,
    problem,
    isRunning,
  } = useTask(reader, 'download', format && { view, format })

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
        <button type="button" onClick={() => setFormat('arrows')}>
          <strong>Arrow</strong>
          <span class="muted">An IPC stream with exact types, for Polars, pandas or DuckDB</span>
        </button>
        <button type="button" onClick={() => setFormat('csv')}>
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
      {problem && <Notice problem={problem} />}
    </Dialog>
  )
}
