import { availableParallelism, cpus } from 'node:os'
import { setUpPython } from '../../scripts/setup/python.js'
import { Failure, log } from '../../scripts/system/log.js'
import { Native } from './measure/native.js'
import { startNode } from './measure/node.js'
import { Runner } from './measure/runner.js'
import { chooseCases, measureSuite } from './measure/suite.js'
import { type Options, parseOptions, USAGE } from './options.js'
import { addToEarlier } from './report/earlier.js'
import { publish } from './report/publish.js'
import type { Report, Runtime } from './results.js'
import { createStage } from './setup/stage.js'
import { readVersions } from './setup/versions.js'
import { SUITES } from './suites/index.js'
import type { Case } from './suites/suite.js'

async function main(given: Options): Promise<void> {
  const options = narrow(given)
  const stage = await createStage(options)
  const native = new Native(await setUpPython(), stage)
  let failures = 0
  try {
    await prepareReferences(native, options)
    for (const runtime of options.prepare ? [] : options.runtimes) {
      const report = await measureRuntime(runtime, stage, native, options)
      publish(options.add ? addToEarlier(report, options.out) : report, options.out)
      const results = report.suites.flatMap((suite) => suite.results)
      failures += results.filter(({ failure }) => failure).length
    }
  } finally {
    await native.close()
  }
  if (failures > 0) throw new Failure(`${failures} of the cases failed.`)
}

function listCases(options: Options, suites = SUITES): Case[] {
  return options.runtimes.flatMap((runtime) =>
    suites.flatMap((suite) => chooseCases(suite, runtime, options)),
  )
}

/** Leaves out what no chosen case needs, to save its set-up. */
function narrow(options: Options): Options {
  const cases = listCases(options)
  if (cases.length === 0) throw new Failure('No case matches all of these options.')
  return {
    ...options,
    suites: SUITES.filter((suite) => listCases(options, [suite]).length > 0).map(
      ({ name }) => name,
    ),
    workloads: options.workloads.filter((name) => cases.some(({ workload }) => workload === name)),
    readers: [...new Set(cases.map(({ reader }) => reader))],
  }
}

async function prepareReferences(native: Native, options: Options): Promise<void> {
  for (const { oracle, workload } of listCases(options)) {
    await native.describe(workload)
    await native.reference(oracle, workload)
  }
}

async function measureRuntime(
  runtime: Runtime,
  stage: string,
  native: Native,
  options: Options,
): Promise<Report> {
  const launcher =
    runtime === 'node'
      ? startNode(stage)
      : // Playwright is slow to load.
        await (await import('./measure/chromium.js')).startChromium(stage)
  const runner = new Runner(launcher, native)
  try {
    const report: Report = {
      runtime,
      date: new Date().toISOString().slice(0, 10),
      machine: `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`,
      versions: { ...launcher.versions, ...readVersions(), ...(await native.versions()) },
      scale: options.scale,
      workloads: [],
      suites: [],
    }
    for (const name of options.workloads) {
      report.workloads.push(await native.describe(name))
    }
    for (const suite of SUITES) {
      const measured = await measureSuite(runner, suite, report.workloads, runtime, options)
      if (measured.results.length > 0) report.suites.push(measured)
    }
    return report
  } finally {
    await runner.close()
  }
}

// An exit, unlike death by the signal, removes the stage.
process.on('SIGINT', () => process.exit(130))

try {
  const options = parseOptions(process.argv.slice(2))
  if (options) await main(options)
  else console.log(USAGE)
} catch (error) {
  if (!(error instanceof Failure)) throw error
  log(error.message)
  process.exitCode = 1
}
