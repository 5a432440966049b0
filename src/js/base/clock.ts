// One clock for all reads. Awaiting a settled promise does not end the current task, so a loop of
// short reads would block timers, input and finalizers just as one long read does. Any loop that
// may run for long does this between its steps:
//
//     if (isTurnOver()) await nextTurn(signal)

import { platform } from '#platform'
import { raceAbort } from './abort.js'

/** A computation that yields wherever the event loop may be given a turn, or a promise to wait for. */
export type Work<Result> = Generator<Promise<void> | undefined, Result>

/** How long all reads together may block the event loop. */
const TURN_MILLISECONDS = 25

/** Unset until the first work of a turn. */
let deadline: number | undefined
let turn = 0
const waiting: (() => void)[] = []

/** The first call in a turn starts the clock, so work that is short never waits. */
export function isTurnOver(): boolean {
  if (deadline !== undefined) return performance.now() > deadline
  deadline = performance.now() + TURN_MILLISECONDS
  scheduleTurn()
  return false
}

/** Lets the event loop run. Callers resume in order, one in each turn. */
export function nextTurn(signal?: AbortSignal): Promise<void> {
  // Not relying on an earlier task: Cloudflare Workers drop those of a request that has ended.
  scheduleTurn()
  return raceAbort(new Promise((resolve) => waiting.push(resolve)), signal)
}

/** The first task to run, of those scheduled in one turn, starts the next. */
async function scheduleTurn(): Promise<void> {
  const scheduledIn = turn
  await platform.nextTask()
  if (turn !== scheduledIn) return
  turn++
  deadline = undefined
  waiting.shift()?.()
  if (waiting.length > 0) scheduleTurn()
}
