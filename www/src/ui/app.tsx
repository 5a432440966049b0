import { useEffect, useState } from 'preact/hooks'
import { attempt, type Problem, toProblem } from '../model/problem'
import { nameSource, resolveSource, type Source } from '../model/source'
import { WHOLE_FILE } from '../model/view'
import { type FileInfo, Reader } from '../reader/client'
import { pushVisit, readVisit, type Visit } from './history'
import { useDrop } from './hooks/use-drop'
import { Masthead } from './masthead'
import { Welcome } from './welcome'
import { Workspace } from './workspace'

interface State {
  /** As it began. Each new object opens its source again. */
  visit?: Visit
  problem?: Problem
  opened?: { reader: Reader; info: FileInfo }
}

export function App() {
  const [{ visit, problem, opened }, setState] = useState(followHistory)

  function open(source?: Source): void {
    const next = source && { source, view: WHOLE_FILE, row: 0 }
    pushVisit(next)
    setState({ visit: next })
  }

  const isDragging = useDrop(open)

  useEffect(() => {
    const follow = (): void => setState(followHistory())
    addEventListener('popstate', follow)
    return () => removeEventListener('popstate', follow)
  }, [])

  useEffect(() => {
    document.title = visit
      ? `${nameSource(visit.source)} · marquetry`
      : 'marquetry · Parquet viewer'
    if (!visit) return undefined
    const reader = new Reader()
    const update = (change: State): void =>
      setState((old) => (old.visit === visit ? { ...old, ...change } : old))
    const start = async (): Promise<FileInfo> =>
      reader.run('open', resolveSource(visit.source, location.href), new AbortController().signal)
    start().then(
      (info) => update({ opened: { reader, info } }),
      (error) => update({ problem: toProblem(error) }),
    )
    return () => reader.close()
  }, [visit])

  return (
    <>
      {opened && visit ? (
        <Workspace {...opened} visit={visit} onClose={() => open()} />
      ) : (
        <>
          <Masthead onHome={() => open()} />
          <Welcome
            source={visit?.source}
            problem={problem}
            onOpen={open}
            onRetry={() => setState(followHistory())}
          />
        </>
      )}
      {isDragging && <div class="drop-cover">Drop to open</div>}
    </>
  )
}

function followHistory(): State {
  const { value: visit, problem } = attempt(readVisit)
  return { visit: visit && { ...visit }, problem }
}
