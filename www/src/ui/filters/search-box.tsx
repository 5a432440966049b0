import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks'

interface Props {
  search: string
  onSearch(search: string): void
}

/** Each search reads the text columns, so it waits for a pause in the typing. */
const PAUSE_MILLISECONDS = 350

export function SearchBox({ search, onSearch }: Props) {
  const [draft, setDraft] = useState(search)
  const submit = useRef(() => {})
  submit.current = () => draft !== search && onSearch(draft)
  useLayoutEffect(() => setDraft(search), [search])
  useEffect(() => {
    const timer = setTimeout(() => submit.current(), PAUSE_MILLISECONDS)
    return () => clearTimeout(timer)
  }, [draft])
  return (
    <input
      type="search"
      aria-label="Search the text"
      placeholder="Search the text"
      autocapitalize="off"
      value={draft}
      onInput={({ currentTarget }) => setDraft(currentTarget.value)}
      onKeyDown={({ key }) => key === 'Enter' && submit.current()}
    />
  )
}
