import { createContext } from 'preact'
import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { wordKeyProblem } from '../../model/notices'
import { toProblem } from '../../model/problem'

/** Opens the source again with one more key, or rejects. The footer's key has no column. */
export type Unlock = (column: string | undefined, key: string, aadPrefix: string) => Promise<void>

export const UnlockContext = createContext<Unlock>(async () => {})

/** Its fields have no names and no autocomplete, so that no address or session holds them. */
export function KeyForm({ column }: { column: string | undefined }) {
  const unlock = useContext(UnlockContext)
  const key = useRef<HTMLInputElement>(null)
  const prefix = useRef<HTMLInputElement>(null)
  const [complaint, setComplaint] = useState<string>()
  useEffect(() => {
    // Without the footer's key there is nothing else to do.
    if (column === undefined) key.current?.focus()
  }, [])

  function submit(event: Event): void {
    event.preventDefault()
    setComplaint(undefined)
    unlock(column, key.current?.value ?? '', prefix.current?.value ?? '').catch((error) => {
      setComplaint(wordKeyProblem(toProblem(error)))
      key.current?.focus()
    })
  }

  return (
    <form class="editor" autocomplete="off" onSubmit={submit}>
      <input
        ref={key}
        type="password"
        autocomplete="off"
        required
        aria-label="Key"
        aria-invalid={complaint !== undefined}
        placeholder="Key: hex, base64 or text"
      />
      <input
        ref={prefix}
        autocomplete="off"
        autocapitalize="off"
        aria-label="AAD prefix"
        placeholder="AAD prefix, if any"
      />
      <button type="submit" class="primary">
        Decrypt
      </button>
      {complaint && <p class="complaint">{complaint}</p>}
    </form>
  )
}
