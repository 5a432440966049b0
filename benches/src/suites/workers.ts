import * as marquetry from '../readers/marquetry.js'
import type { Task } from '../task.js'
import { FLIGHTS, ONE_GROUP_WORKLOADS } from '../workloads.js'
import { longestPause, worstPause } from './pause.js'
import { compareCells, ours } from './ratios.js'
import { STREAMED } from './read.js'
import { casesOf, type Suite } from './suite.js'

const GOALS: Record<string, number | undefined> = {
  ...Object.fromEntries(ONE_GROUP_WORKLOADS.map((name) => [name, 1.4])),
  'trips-polars-zstd': 1.5,
  [FLIGHTS]: undefined,
}
const WORKLOADS = Object.keys(GOALS)

const onTwoWorkers: Task = async (input) => {
  await marquetry.load('marquetry', input)
  const { openParquet } = await import('marquetry/worker')
  return async (emit) => {
    const file = await openParquet(input.bytes, { workers: 2 })
    for await (const table of file.batches()) emit({ table })
    file.close()
  }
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
    ...casesOf('one-thread', WORKLOADS, { marquetry: STREAMED.marquetry }),
    ...casesOf('two-workers', WORKLOADS, { marquetry: onTwoWorkers }),
    ...casesOf('longest-pause', [FLIGHTS], { marquetry: longestPause(onTwoWorkers) }),
  ],
  targets: (results) => [
    ...WORKLOADS.flatMap((workload) =>
      compareCells(results, ours('one-thread', workload), ours('two-workers', workload), {
        label: `Speed of two workers against one thread, ${workload}`,
        atLeast: GOALS[workload],
      }),
    ),
    ...worstPause(results, ours('longest-pause', FLIGHTS), `two workers, ${FLIGHTS}`, 50),
  ],
}
