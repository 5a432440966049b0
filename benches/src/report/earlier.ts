import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Failure } from '../../../scripts/system/log.js'
import type { Report, Result, Runtime } from '../results.js'
import { SUITES } from '../suites/index.js'
import { WORKLOADS } from '../workloads.js'

export function readReport(folder: string, runtime: Runtime): Report | undefined {
  const path = join(folder, `${runtime}.json`)
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined
}

/** Cases that take turns are replaced together, so that no ratio mixes two runs. */
export function addToEarlier(report: Report, folder: string): Report {
  const earlier = readReport(folder, report.runtime)
  if (!earlier) return report
  if (earlier.scale !== report.scale) {
    throw new Failure(
      `Expected results at scale ${report.scale} in ${folder}, found ${earlier.scale}.`,
    )
  }
  const suites = SUITES.flatMap(({ name, title, method, unit, jointRounds, targets }) => {
    const resultsOf = ({ suites }: Report) =>
      suites.find((suite) => suite.name === name)?.results ?? []
    const turnOf = ({ mode, workload }: Result) => (jointRounds ? name : `${mode} ${workload}`)
    const replaced = new Set(resultsOf(report).map(turnOf))
    const kept = resultsOf(earlier).filter((result) => !replaced.has(turnOf(result)))
    const results = [...kept, ...resultsOf(report)]
    if (results.length === 0) return []
    return [
      { name, title, method, unit, results, targets: targets?.(results, report.runtime) ?? [] },
    ]
  })
  const described = [...report.workloads, ...earlier.workloads]
  const workloads = WORKLOADS.flatMap((name) => described.find((item) => item.name === name) ?? [])
  return { ...report, workloads, suites }
}
