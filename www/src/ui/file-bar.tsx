import { useState } from 'preact/hooks'
import { formatSize, plural } from '../model/figures'
import { nameSource, resolveSource, type Source } from '../model/source'
import { writeProgram } from '../query/code'
import type { Query } from '../query/query'
import type { Reader } from '../reader/client'
import type { TableInfo } from '../reader/table'
import { DownloadDialog } from './download-dialog'
import { CopyButton } from './parts/copy-button'
import { Dialog } from './parts/dialog'
import { Excerpt } from './parts/excerpt'
import { Icon } from './parts/icon'

interface Props {
  reader: Reader
  info: TableInfo
  source: Source
  query: Query | undefined
  columns: number
  /** The rows of the view, once they are counted. */
  total: number | undefined
  onClose(): void
}

/** What is open, and the ways to take the view elsewhere. */
export function FileBar({ reader, info, source, query, columns, total, onClose }: Props) {
  const { schema, numRows, byteLength, files } = info
  const [dialog, setDialog] = useState<'code' | 'download'>()
  const name = nameSource(source)
  const facts = [
    files && plural(files.length, 'file'),
    numRows !== undefined && plural(numRows, 'row'),
    plural(schema.length, 'column'),
    byteLength !== undefined && formatSize(byteLength),
  ].filter(Boolean)
  const close = (): void => setDialog(undefined)
  const action = (kind: 'code' | 'download', label: string) => (
    <button
      type="button"
      aria-label={label}
      title={label}
      disabled={!query || !columns}
      onClick={() => setDialog(kind)}
    >
      <Icon name={kind} />
      <span class="wide">{label}</span>
    </button>
  )
  return (
    <>
      <div class="file">
        <h1 title={name}>{name}</h1>
        <span class="muted">{facts.join(' · ')}</span>
      </div>
      <button type="button" class="quiet another" onClick={onClose}>
        Open another
      </button>
      {action('code', 'Copy as code')}
      {action('download', 'Download')}
      {query && dialog === 'code' && (
        <CodeDialog
          code={writeProgram(resolveSource(source, location.href), info, query)}
          onClose={close}
        />
      )}
      {query && dialog === 'download' && (
        <DownloadDialog {...{ reader, name, query, columns }} rows={total} onClose={close} />
      )}
    </>
  )
}

function CodeDialog({ code, onClose }: { code: string; onClose(): void }) {
  return (
    <Dialog title="This view as code" onClose={onClose}>
      <p class="muted">It gives these rows and columns as Arrow, in Node or in a page.</p>
      <Excerpt text={code} isCode />
      <div class="actions">
        <CopyButton text={code} />
      </div>
    </Dialog>
  )
}
