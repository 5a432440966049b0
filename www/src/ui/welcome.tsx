import { useEffect, useRef, useState } from 'preact/hooks'
import type { Problem } from '../model/problem'
import { addScheme, isTypedUrl, nameSource, type Source } from '../model/source'
import { Inlay } from './inlay'
import { Notice } from './parts/notice'
import { Working } from './parts/working'

interface Props {
  /** What is being opened or, with a problem, could not be. */
  source: Source | undefined
  problem: Problem | undefined
  onOpen(source?: Source): void
  onRetry(): void
}

const SAMPLE = 'veneers.parquet'

export function Welcome({ source, problem, onOpen, onRetry }: Props) {
  const picker = useRef<HTMLInputElement>(null)
  const address = useRef<HTMLInputElement>(null)
  const given = source && 'url' in source ? source.url : ''
  const [url, setUrl] = useState(given)
  const [isRefused, setRefused] = useState(false)
  useEffect(() => setUrl(given), [given])
  useEffect(() => {
    if (problem && given) address.current?.focus()
  }, [problem])

  function submit(event: Event): void {
    event.preventDefault()
    const isUrl = isTypedUrl(url.trim())
    setRefused(!isUrl)
    if (isUrl) onOpen({ url: addScheme(url.trim()) })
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
        {problem && (
          <Notice
            problem={problem}
            onRetry={given && problem.code !== 'ADDRESS' ? onRetry : undefined}
          />
        )}
        <div class="opener">
          {source && !problem ? (
            <div class="drop" role="status" tabIndex={-1} data-home>
              <Working label={`Opening ${nameSource(source)}`} onCancel={() => onOpen()} />
            </div>
          ) : (
            <div class="drop">
              <button
                type="button"
                class="primary"
                data-home
                onClick={() => picker.current?.click()}
              >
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
              if (file) onOpen({ file })
              currentTarget.value = ''
            }}
          />
          <form onSubmit={submit}>
            <input
              ref={address}
              value={url}
              onInput={({ currentTarget }) => setUrl(currentTarget.value)}
              aria-invalid={isRefused}
              required
              inputMode="url"
              autocapitalize="off"
              spellcheck={false}
              aria-label="URL of a Parquet file"
              placeholder="https://…/data.parquet"
            />
            <button type="submit">Open URL</button>
          </form>
          {isRefused && (
            <p class="complaint" role="alert">
              Give a whole address, such as https://example.com/data.parquet.
            </p>
          )}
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
