import * as marquetry from '../readers/marquetry.js'
import { findResult, type Result, type Target } from '../results.js'
import type { Task } from '../task.js'
import { FLIGHTS } from '../workloads.js'
import { compareCells } from './ratios.js'
import { casesOf, type Suite } from './suite.js'

const TRIPS = 'trips-polars-zstd'
const reader = 'marquetry'

const onTwoWorkers: Task = async (input) => {
  await marquetry.load(reader, input)
  const { openParquet } = await import('marquetry/worker')
  return async (emit) => {
    const file = await openParquet(input.bytes, { workers: 2 })
    for await (const table of file.batches()) emit({ table })
    file.close()
  }
}

/** No task of the calling thread can be longer than the gap between two ticks of a timer. */
const longestPause: Task = async (input) => {
  const run = await onTwoWorkers(input)
  return async (emit) => {
    let [last, longest] = [performance.now(), 0]
    const tick = (): void => {
      const now = performance.now()
      longest = Math.max(longest, now - last)
      last = now
    }
    const timer = setInterval(tick)
    await run(emit)
    clearInterval(timer)
    tick()
    return longest
  }
}

function worstPause(results: Result[]): Target[] {
  const samples = findResult(results, { mode: 'longest-pause', workload: FLIGHTS, reader })?.samples
  if (!samples?.length) return []
  const label = `Longest pause of the main thread in any round, against 50 ms, ${FLIGHTS}`
  return [{ label, ratio: Math.max(...samples) / 50, atMost: 1 }]
}

export const workers: Suite = {
  name: 'workers',
  title: 'Workers',
  method:
    '`batches()` from bytes in memory, on the calling thread and through `marquetry/worker`. The ' +
    'longest pause is that between two ticks of a timer on the calling thread, with two workers.',
  unit: 'ms',
  jointRounds: 21,
  cases: [
    ...casesOf('one-thread', [TRIPS, FLIGHTS], { marquetry: marquetry.streamed(reader) }),
    ...casesOf('two-workers', [TRIPS, FLIGHTS], { marquetry: onTwoWorkers }),
    ...casesOf('longest-pause', [FLIGHTS], { marquetry: longestPause }),
  ],
  targets: (results) => [
    ...compareCells(
      results,
      { mode: 'one-thread', workload: TRIPS, reader },
      { mode: 'two-workers', workload: TRIPS, reader },
      { label: `Speed of two workers against one thread, ${TRIPS}`, atLeast: 1.5 },
    ),
    ...worstPause(results),
  ],
}
