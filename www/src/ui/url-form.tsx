import { useEffect, useRef, useState } from 'preact/hooks'
import { addScheme, isInStore, isTypedUrl, type RemoteSource } from '../model/source'

interface Props {
  /** What is being opened, or could not be. */
  given: RemoteSource | undefined
  takesFocus: boolean
  onOpen(source: RemoteSource): void
}

const ADDRESS_FIELD = { inputMode: 'url', autocapitalize: 'off', spellcheck: false } as const

export function UrlForm({ given, takesFocus, onOpen }: Props) {
  const field = useRef<HTMLInputElement>(null)
  const [{ url, endpoint = '' }, setDraft] = useState(given ?? { url: '' })
  const [isRefused, setRefused] = useState(false)
  const hasEndpoint = isInStore(url.trim())
  useEffect(() => given && setDraft(given), [given])
  useEffect(() => void (takesFocus && field.current?.focus()), [takesFocus])

  function submit(event: Event): void {
    event.preventDefault()
    const isUrl = isTypedUrl(url.trim())
    setRefused(!isUrl)
    if (!isUrl) return
    onOpen({ url: addScheme(url.trim()), endpoint: (hasEndpoint && endpoint.trim()) || undefined })
  }

  return (
    <form onSubmit={submit}>
      <input
        ref={field}
        {...ADDRESS_FIELD}
        required
        aria-label="URL of a Parquet file"
        aria-invalid={isRefused}
        placeholder="https://…, s3://… or hf://datasets/…"
        value={url}
        onInput={({ currentTarget }) => setDraft({ url: currentTarget.value, endpoint })}
      />
      <button type="submit">Open URL</button>
      {hasEndpoint && (
        <input
          {...ADDRESS_FIELD}
          class="endpoint"
          aria-label="Endpoint"
          placeholder="Endpoint, if not the usual one: https://…"
          value={endpoint}
          onInput={({ currentTarget }) => setDraft({ url, endpoint: currentTarget.value })}
        />
      )}
      {isRefused && (
        <p class="complaint" role="alert">
          Give a whole address, such as https://example.com/data.parquet.
        </p>
      )}
    </form>
  )
}
