import { useEffect, useState } from 'preact/hooks'
import { formatAddress, parseAddress } from '../model/address'
import { fail, type Problem, toProblem } from '../model/problem'
import { type View, WHOLE_FILE } from '../model/view'
import { type FileInfo, Reader } from '../reader/client'
import { Masthead } from './masthead'
import { useDrop } from './use-drop'
import { Welcome } from './welcome'
import { Workspace } from './workspace'

interface State {
  source?: File | string
  view?: View
  problem?: Problem
  opened?: { reader: Reader; info: FileInfo }
  /** Tells two openings of one source apart. */
  ticket?: object
}

export function App() {
  const [state, setState] = useState(readAddress)
  const { source, view = WHOLE_FILE, problem, opened, ticket } = state
  const name = source === undefined ? undefined : nameOf(source)

  function open(next?: File | string): void {
    const hash = typeof next === 'string' ? formatAddress(next, WHOLE_FILE) : ''
    if (hash !== location.hash) history.pushState(null, '', hash || location.pathname)
    setState({ source: next, ticket: {} })
  }

  function changeView(next: View): void {
    if (typeof source === 'string') history.replaceState(null, '', formatAddress(source, next))
    setState((old) => ({ ...old, view: next }))
  }

  const isDragging = useDrop(open)

  useEffect(() => {
    const follow = (): void => setState(readAddress())
    addEventListener('hashchange', follow)
    return () => removeEventListener('hashchange', follow)
  }, [])

  useEffect(() => {
    document.title = name ? `${name} · marquetry` : 'marquetry · Parquet viewer'
    if (source === undefined) return undefined
    const reader = new Reader()
    const update = (change: State): void =>
      setState((old) => (old.ticket === ticket ? { ...old, ...change } : old))
    const start = async (): Promise<FileInfo> =>
      reader.run('open', { source: resolve(source), view }, new AbortController().signal)
    start().then(
      (info) => update({ opened: { reader, info } }),
      (error) => update({ problem: toProblem(error) }),
    )
    return () => reader.close()
  }, [ticket])

  return (
    <>
      {opened && name ? (
        <Workspace
          {...opened}
          name={name}
          isLocal={source instanceof File}
          view={view}
          onView={changeView}
          onClose={() => open()}
        />
      ) : (
        <>
          <Masthead onHome={() => open()} />
          <Welcome
            url={typeof source === 'string' ? source : ''}
            opening={problem ? undefined : name}
            problem={problem}
            onOpen={open}
          />
        </>
      )}
      {isDragging && <div class="drop-cover">Drop to open</div>}
    </>
  )
}

function readAddress(): State {
  try {
    const address = parseAddress(location.hash)
    return { source: address?.url, view: address?.view, ticket: {} }
  } catch (error) {
    return { problem: toProblem(error) }
  }
}

/** The worker would resolve a relative URL against its own script. */
function resolve(source: File | string): File | string {
  if (typeof source !== 'string') return source
  const url = URL.canParse(source, location.href) ? new URL(source, location.href) : undefined
  if (url && /^https?:$/.test(url.protocol)) return url.href
  return fail('ADDRESS', 'The address of a file must start with https:// or http://.')
}

function nameOf(source: File | string): string {
  if (typeof source !== 'string') return source.name || 'file'
  const name =
    source
      .replace(/[?#].*/s, '')
      .split('/')
      .findLast(Boolean) ?? 'file'
  try {
    return decodeURIComponent(name)
  } catch {
    return name
  }
}
