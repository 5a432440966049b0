import type { SchemaField } from 'marquetry'
import { useState } from 'preact/hooks'
import { formatCount, plural } from '../../model/figures'
import type { Input, Reader } from '../../reader/client'
import { Dialog } from '../dialog'
import { Notice } from '../notice'
import { useTask } from '../use-task'

interface Props {
  reader: Reader
  field: SchemaField
  cell: Input<'cell'>
  onClose(): void
}

/** Laying out megabytes of text at once would freeze the page. */
const PAGE_CHARACTERS = 20_000

export function CellDialog({ reader, field, cell, onClose }: Props) {
  const { value, problem, isRunning } = useTask(reader, 'cell', cell)
  const [page, setPage] = useState(0)
  const [copyLabel, setCopyLabel] = useState('Copy')
  const text = value?.text ?? ''
  const pages = Math.ceil(text.length / PAGE_CHARACTERS)

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text)
      setCopyLabel('Copied')
    } catch {
      setCopyLabel('The browser refused to copy')
    }
  }

  return (
    <Dialog title={field.name} onClose={onClose}>
      <p class="muted">
        Row {formatCount(cell.row + 1)} · {field.type}
        {text.length > 100 && ` · ${plural(text.length, 'character')}`}
      </p>
      {isRunning && <progress aria-label="Reading the cell" />}
      {problem && <Notice problem={problem} />}
      {value && (
        <>
          <pre key={page} class={value.text === null ? 'null' : ''}>
            {value.text?.slice(page * PAGE_CHARACTERS, (page + 1) * PAGE_CHARACTERS) ?? 'null'}
          </pre>
          <div class="actions">
            {pages > 1 && (
              <>
                <button type="button" disabled={!page} onClick={() => setPage(page - 1)}>
                  Previous
                </button>
                <button
                  type="button"
                  disabled={page === pages - 1}
                  onClick={() => setPage(page + 1)}
                >
                  Next
                </button>
                <span class="muted">
                  Part {formatCount(page + 1)} of {formatCount(pages)}
                </span>
              </>
            )}
            <button type="button" aria-live="polite" onClick={copy}>
              {copyLabel}
            </button>
          </div>
        </>
      )}
    </Dialog>
  )
}
