// Cases take turns, so that a slow spell of the machine falls on all of them.
import type { Result } from '../results.js'
import { median } from '../statistics.js'
import type { Case, Measure, Suite } from '../suites/suite.js'
import type { Runner } from './runner.js'

/** A case gets as many rounds as fit its milliseconds, between the least and the most. */
const ALLOWANCES: Record<Measure, { least: number; most: number; milliseconds: number }> = {
  warm: { least: 3, most: 15, milliseconds: 1500 },
  cold: { least: 3, most: 7, milliseconds: 2500 },
  memory: { least: 1, most: 1, milliseconds: 0 },
  held: { least: 1, most: 1, milliseconds: 0 },
}
const JOINT_MILLISECONDS = 5000
const WARM_UP = { most: 6, milliseconds: 500 }
/** JavaScript, unlike wasm, is optimised while it runs: a check this long has warmed it up. */
const SELF_WARMING_MILLISECONDS = 300

interface Entrant {
  item: Case
  rounds: number
  samples: number[]
  failure?: string
}

/** Checks the cases, then measures them in turns. `rounds` overrides the allowances. */
export async function measureInTurns(
  runner: Runner,
  suite: Suite,
  cases: Case[],
  rounds: number | undefined,
): Promise<Result[]> {
  const entrants = cases.map((item): Entrant => ({ item, rounds: 0, samples: [] }))
  for (const entrant of entrants) {
    await attempt(entrant, async () => {
      const estimate = await prepare(runner, suite, entrant)
      entrant.rounds = rounds ?? allowRounds(suite, entrant.item, estimate)
    })
  }

  const total = Math.max(...entrants.map((entrant) => entrant.rounds))
  for (let round = 0; round < total; round++) {
    for (const entrant of shuffle(entrants)) {
      // Fewer rounds are spread over the whole time.
      const isDue = entrant.samples.length + 0.5 <= ((round + 1) * entrant.rounds) / total
      if (!isDue || entrant.failure) continue
      await attempt(entrant, async () => {
        entrant.samples.push(await runner.sample(suite, entrant.item))
      })
    }
  }

  return entrants.map(({ item: { mode, workload, reader, measure }, samples, failure }) => ({
    ...{ mode, workload, reader },
    ...(['memory', 'held'].includes(measure) && suite.unit !== 'MB' && { unit: 'MB' }),
    ...(failure ? { samples: [], failure } : { samples, median: median(samples) }),
  }))
}

/** Checks a case and warms it up. Returns a rough time for one round. */
async function prepare(runner: Runner, suite: Suite, { item, samples }: Entrant): Promise<number> {
  let estimate = await runner.check(suite, item)
  if (item.measure !== 'warm') {
    // Only a real round tells what a new host costs, and it is as good as any other.
    const start = performance.now()
    samples.push(await runner.sample(suite, item))
    return performance.now() - start
  }
  if (item.reader === 'hyparquet' && estimate > SELF_WARMING_MILLISECONDS) return estimate
  for (let run = 0, spent = 0; run < WARM_UP.most && spent < WARM_UP.milliseconds; run++) {
    estimate = await runner.sample(suite, item)
    spent += estimate
  }
  return estimate
}

function allowRounds(
  { jointRounds, leastRounds }: Suite,
  { measure }: Case,
  estimate: number,
): number {
  const { least, most, milliseconds } = jointRounds
    ? { ...ALLOWANCES[measure], most: jointRounds, milliseconds: JOINT_MILLISECONDS }
    : ALLOWANCES[measure]
  return Math.max(leastRounds ?? least, Math.min(most, Math.floor(milliseconds / estimate) || 0))
}

async function attempt(entrant: Entrant, work: () => Promise<void>): Promise<void> {
  try {
    await work()
  } catch (error) {
    entrant.failure = (error as Error).message.split('\n')[0] || 'failed'
  }
}

/** A fixed order would always give a case the same predecessor, and its cache and garbage. */
function shuffle<Item>(items: Item[]): Item[] {
  return items
    .map((item) => ({ item, key: Math.random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item)
}
