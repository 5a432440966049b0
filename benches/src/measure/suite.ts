import { log } from '../../../scripts/system/log.js'
import type { Options } from '../options.js'
import type { Result, Runtime, SuiteReport } from '../results.js'
import type { Case, Suite } from '../suites/suite.js'
import type { Workload } from '../task.js'
import { canMeasureMemory } from './peak.js'
import { measureInTurns } from './rounds.js'
import type { Runner } from './runner.js'

export function chooseCases(suite: Suite, runtime: Runtime, options: Options): Case[] {
  if (!options.suites.includes(suite.name)) return []
  return suite.cases.filter(
    ({ mode, workload, reader, task, measure }) =>
      options.modes.includes(mode) &&
      options.workloads.includes(workload) &&
      options.readers.includes(reader) &&
      (runtime === 'node' || typeof task !== 'string') &&
      (measure !== 'memory' || canMeasureMemory),
  )
}

export async function measureSuite(
  runner: Runner,
  suite: Suite,
  workloads: Workload[],
  runtime: Runtime,
  options: Options,
): Promise<SuiteReport> {
  // Our build of arrow-rs has no Zstandard.
  const zstd = workloads.filter(({ codecs }) => codecs.includes('ZSTD')).map(({ name }) => name)
  const groups = new Map<string, Case[]>()
  for (const item of chooseCases(suite, runtime, options)) {
    if (item.reader === 'arrow-rs' && zstd.includes(item.workload)) continue
    const key = suite.jointRounds ? suite.name : `${suite.name} ${item.mode} ${item.workload}`
    groups.set(key, [...(groups.get(key) ?? []), item])
  }

  const results: Result[] = []
  for (const [key, cases] of groups) {
    // Memory that one mode has freed would spare the next its page faults, and garbage would slow it.
    if (results.at(-1)?.mode !== cases[0]?.mode) await runner.closeHosts()
    const start = performance.now()
    const measured = await measureInTurns(runner, suite, cases, options.rounds)
    log(`${runtime} ${key} (${((performance.now() - start) / 1000).toFixed(1)} s)`)
    for (const { reader, mode, failure } of measured)
      if (failure) log(`  ${reader}, ${mode}: ${failure}`)
    results.push(...measured)
  }
  const { name, title, method, unit } = suite
  return { name, title, method, unit, results, targets: suite.targets?.(results, runtime) ?? [] }
}
