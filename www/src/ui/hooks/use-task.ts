import { useEffect, useState } from 'preact/hooks'
import { type Problem, toProblem } from '../../model/problem'
import type { Activity, Input, Output, ProgressOf, Reader, TaskName } from '../../reader/client'

interface State<Name extends TaskName> {
  value?: Output<Name>
  progress?: ProgressOf<Name>
  problem?: Problem
  isCancelled?: boolean
}

export interface Task<Name extends TaskName> extends State<Name> {
  isRunning: boolean
  cancel(): void
  restart(): void
}

/** Runs a task whenever its key changes, and cancels the one before. No input means no task. */
export function useTask<Name extends TaskName>(
  reader: Reader,
  name: Name,
  input: Input<Name> | undefined,
  key = JSON.stringify(input),
): Task<Name> {
  const [stored, setStored] = useState<State<Name> & { key?: string }>({})
  const [attempt, setAttempt] = useState(0)
  const state: State<Name> = stored.key === key ? stored : {}
  const { isCancelled = false } = state

  useEffect(() => {
    if (isCancelled) return undefined
    setStored((old) => (old.key === key ? old : { key }))
    if (input === undefined) return undefined
    const controller = new AbortController()
    const update = (change: State<Name>): void => {
      if (!controller.signal.aborted) setStored((old) => ({ ...old, ...change }))
    }
    reader
      .run(name, input, controller.signal, (progress) => update({ progress }))
      .then(
        (value) => update({ value }),
        (error) => update({ problem: toProblem(error) }),
      )
    return () => controller.abort()
  }, [reader, key, attempt, isCancelled])

  return {
    ...state,
    isRunning: input !== undefined && !state.value && !state.problem && !isCancelled,
    cancel: () => setStored({ ...state, key, isCancelled: true }),
    restart() {
      setStored({ key, progress: state.progress })
      setAttempt(attempt + 1)
    },
  }
}

export function useActivity(reader: Reader): Activity {
  const [activity, setActivity] = useState(reader.activity)
  useEffect(() => {
    setActivity(reader.activity)
    reader.listeners.add(setActivity)
    return () => void reader.listeners.delete(setActivity)
  }, [reader])
  return activity
}
