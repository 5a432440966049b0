import { useState } from 'preact/hooks'
import { type Field, nameType } from '../../model/fields'
import { formatCount, plural } from '../../model/figures'
import type { Input, Reader } from '../../reader/client'
import { useTask } from '../hooks/use-task'
import { CopyButton } from '../parts/copy-button'
import { Dialog } from '../parts/dialog'
import { Excerpt } from '../parts/excerpt'
import { Notice } from '../parts/notice'

interface Props {
  reader: Reader
  field: Field
  cell: Input<'cell'>
  onClose(): void
}

/** Laying out megabytes of text at once would freeze the page. */
const PAGE_CHARACTERS = 20_000

export function CellDialog({ reader, field, cell, onClose }: Props) {
  const { value, problem, isRunning, restart } = useTask(reader, 'cell', cell, 'once')
  const [page, setPage] = useState(0)
  const text = value?.text ?? ''
  const pages = Math.ceil(text.length / PAGE_CHARACTERS)

  return (
    <Dialog title={field.name} onClose={onClose}>
      <p class="muted">
        Row {formatCount(cell.row + 1)} · {nameType(field)}
        {text.length > 100 && ` · ${plural(text.length, 'character')}`}
      </p>
      {isRunning && <progress aria-label="Reading the cell" />}
      {problem && <Notice problem={problem} onRetry={restart} />}
      {value && (
        <>
          <Excerpt
            key={page}
            text={value.text?.slice(page * PAGE_CHARACTERS, (page + 1) * PAGE_CHARACTERS) ?? null}
          />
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
            <CopyButton text={text} />
          </div>
        </>
      )}
    </Dialog>
  )
}
