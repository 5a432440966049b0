import { useRef } from 'preact/hooks'
import type { Problem } from '../model/problem'
import { Inlay } from './inlay'
import { Notice } from './notice'
import { Working } from './working'

interface Props {
  url: string
  /** The name of the file that is being opened. */
  opening: string | undefined
  problem: Problem | undefined
  onOpen(source?: File | string): void
}

const SAMPLE = 'veneers.parquet'

export function Welcome({ url, opening, problem, onOpen }: Props) {
  const picker = useRef<HTMLInputElement>(null)
  const address = useRef<HTMLInputElement>(null)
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
        {problem && <Notice problem={problem} />}
        <div class="opener">
          {opening ? (
            <div class="drop" role="status">
              <Working label={`Opening ${opening}`} onCancel={() => onOpen()} />
            </div>
          ) : (
            <div class="drop">
              <button type="button" class="primary" onClick={() => picker.current?.click()}>
                Choose a file
              </button>
              <span class="muted">or drop one anywhere</span>
            </div>
          )}
          <input
            ref={picker}
            type="file"
            hidden
            onChange={({ currentTarget }) => {
              const file = currentTarget.files?.[0]
              if (file) onOpen(file)
              currentTarget.value = ''
            }}
          />
          <form
            onSubmit={(event) => {
              event.preventDefault()
              onOpen(address.current?.value.trim() || undefined)
            }}
          >
            <input
              ref={address}
              key={url}
              defaultValue={url}
              required
              inputMode="url"
              autocapitalize="off"
              spellcheck={false}
              aria-label="URL of a Parquet file"
              placeholder="https://…/data.parquet"
            />
            <button type="submit">Open URL</button>
          </form>
        </div>
        <p class="muted">
          No file to hand?{' '}
          <button type="button" class="link" onClick={() => onOpen(SAMPLE)}>
            Open the sample
          </button>
        </p>
      </div>
      <Inlay />
    </main>
  )
}
