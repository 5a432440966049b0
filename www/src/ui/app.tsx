import { useEffect, useState } from 'preact/hooks'
import { attempt, type Problem, toProblem } from '../model/problem'
import { nameSource, type Source } from '../model/source'
import { WHOLE_FILE } from '../model/view'
import { pushVisit, readVisit, type Visit } from './history'
import { useDrop } from './hooks/use-drop'
import { useOpening } from './hooks/use-opening'
import { listDropped } from './local-files'
import { Masthead } from './masthead'
import { UnlockContext } from './parts/key-form'
import { Welcome } from './welcome'
import { Workspace } from './workspace'

interface State {
  /** Each new object opens its source again. */
  visit?: Visit
  /** Why there is none. */
  problem?: Problem
}

export function App() {
  const [{ visit, problem }, setState] = useState(followHistory)
  const { opening, unlock } = useOpening(visit)

  function open(source?: Source, problem?: Problem): void {
    const next = source && { source, view: WHOLE_FILE, row: 0 }
    pushVisit(next)
    setState({ visit: next, problem })
  }

  const isDragging = useDrop((transfer) =>
    listDropped(transfer).then(
      (files) => open({ files }),
      (error) => open(undefined, { ...toProblem(error), code: 'DISK' }),
    ),
  )

  useEffect(() => {
    const follow = (): void => setState(followHistory())
    addEventListener('popstate', follow)
    return () => removeEventListener('popstate', follow)
  }, [])

  useEffect(() => {
    const name = visit && nameSource(visit.source)
    document.title = name ? `${name} · marquetry` : 'marquetry · Parquet viewer'
  }, [visit])

  return (
    <UnlockContext.Provider value={unlock}>
      {opening?.info ? (
        <Workspace
          // All that was read without the new key is read again.
          key={opening.keys.given.length}
          reader={opening.reader}
          info={opening.info}
          onClose={() => open()}
        />
      ) : (
        <>
          <Masthead onHome={() => open()} />
          <Welcome
            source={visit?.source}
            problem={problem ?? opening?.problem}
            onOpen={open}
            onRetry={() => setState(followHistory())}
          />
        </>
      )}
      {isDragging && <div class="drop-cover">Drop to open</div>}
    </UnlockContext.Provider>
  )
}

function followHistory(): State {
  const { value: visit, problem } = attempt(readVisit)
  return { visit: visit && { ...visit }, problem }
}
