// Each function gives no target if the run left out its figures.
import type { Reader } from '../readers/names.js'
import { type Cell, findResult, type Result, type Target } from '../results.js'
import { geometricMean, ratioRange } from '../statistics.js'
import { DATA_WORKLOADS } from '../workloads.js'

type Goal = Pick<Target, 'label' | 'atLeast' | 'atMost'>

export interface Goals {
  mean?: number
  worst?: number
}

export function ours(mode: string, workload: string): Cell {
  return { mode, workload, reader: 'marquetry' }
}

/** The median of one cell over that of another. */
export function compareCells(results: Result[], over: Cell, under: Cell, goal: Goal): Target[] {
  const [top, bottom] = [findResult(results, over), findResult(results, under)]
  if (top?.median === undefined || bottom?.median === undefined) return []
  const range = ratioRange(top.samples, bottom.samples)
  return [{ ...goal, ratio: top.median / bottom.median, range }]
}

/** How many times as fast as a peer we are over the data workloads: on average, and at worst. */
export function compareWithPeer(
  results: Result[],
  peer: Reader,
  mode: string,
  goals: Goals = {},
): Target[] {
  const speedUps = DATA_WORKLOADS.flatMap((workload) =>
    compareCells(
      results,
      { mode, workload, reader: peer },
      { mode, workload, reader: 'marquetry' },
      { label: `Speed against ${peer}, ${mode}: worst`, atLeast: goals.worst },
    ).map((target) => ({ ...target, remark: workload })),
  )
  const [worst] = speedUps.toSorted((a, b) => a.ratio - b.ratio)
  if (!worst) return []
  const mean: Target = {
    label: `Speed against ${peer}, ${mode}: geometric mean`,
    ratio: geometricMean(speedUps.map(({ ratio }) => ratio)),
    atLeast: goals.mean,
    remark: `${speedUps.length} of ${DATA_WORKLOADS.length} workloads`,
  }
  return [mean, worst]
}
