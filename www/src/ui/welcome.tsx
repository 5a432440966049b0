import { useRef } from 'preact/hooks'
import type { Problem } from '../model/problem'
import { nameSource, type Source } from '../model/source'
import { Inlay } from './inlay'
import { listChosen } from './local-files'
import { Notice } from './parts/notice'
import { Working } from './parts/working'
import { UrlForm } from './url-form'

interface Props {
  /** What is being opened or, with a problem, could not be. */
  source: Source | undefined
  problem: Problem | undefined
  onOpen(source?: Source): void
  onRetry(): void
}

const SAMPLE = 'veneers.parquet'

export function Welcome({ source, problem, onOpen, onRetry }: Props) {
  const filePicker = useRef<HTMLInputElement>(null)
  const folderPicker = useRef<HTMLInputElement>(null)
  const remote = source && 'url' in source ? source : undefined
  const mayRetry = remote && problem?.code !== 'ADDRESS'

  function choose({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    const files = listChosen(currentTarget.files)
    if (files.length) onOpen({ files })
    currentTarget.value = ''
  }

  return (
    <main class="welcome">
      <div class="pitch">
        <h1>
          Look inside any <em>Parquet</em> file.
        </h1>
        <p class="lede">
          Scroll a hundred million rows, filter them and see how they are stored. Only the parts you
          look at are read, and your files never leave this browser.
        </p>
        {problem && <Notice problem={problem} onRetry={mayRetry ? onRetry : undefined} />}
        <div class="opener">
          {source && !problem ? (
            <div class="drop" role="status" tabIndex={-1} data-home>
              <Working label={`Opening ${nameSource(source)}`} onCancel={() => onOpen()} />
            </div>
          ) : (
            <div key="choices" class="drop">
              <button
                type="button"
                class="primary"
                data-home
                onClick={() => filePicker.current?.click()}
              >
                Choose files
              </button>
              <button type="button" onClick={() => folderPicker.current?.click()}>
                Choose a folder
              </button>
              <span class="muted">or drop them anywhere</span>
            </div>
          )}
          <input ref={filePicker} type="file" multiple hidden onChange={choose} />
          <input
            ref={folderPicker}
            type="file"
            {...{ webkitdirectory: true }}
            hidden
            onChange={choose}
          />
          <UrlForm
            given={remote}
            takesFocus={!!remote && !!problem && problem.code !== 'ENCRYPTED'}
            onOpen={onOpen}
          />
        </div>
        <p class="muted">
          No file to hand?{' '}
          <button type="button" class="link" onClick={() => onOpen({ url: SAMPLE })}>
            Open the sample
          </button>
        </p>
      </div>
      <Inlay />
    </main>
  )
}
