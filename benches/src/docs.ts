// Puts the results of earlier runs into docs/performance.md, between its `<!-- bench … -->` marks.
import { readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { replaceFile } from '../../scripts/system/files.js'
import { log } from '../../scripts/system/log.js'
import { callerFolder, root } from '../../scripts/system/paths.js'
import { drawChart } from './report/chart.js'
import { readReport } from './report/earlier.js'
import { writeFiles, writeMeans, writeRatios, writeSetup } from './report/manual.js'
import type { Report } from './results.js'
import { resultsFolder } from './setup/folders.js'
import { DATA_WORKLOADS } from './workloads.js'

const BLOCK = /(<!-- bench ([^>]+) -->\n)[\s\S]*?(<!-- end -->)/g
const CHART = "![Each reader's time over marquetry's in Chromium, by file](performance.svg)"

const folder = resolve(callerFolder, process.argv[2] ?? resultsFolder)
const chromium = readReport(folder, 'chromium')
const node = readReport(folder, 'node')
const chart = chromium && drawChart(chromium)
if (!chromium || !node || !chart)
  fail(`Expected reads in Chromium and results in Node in ${folder}.`)
const reports = [chromium, node]
reports.forEach(requireComplete)

const blocks: Record<string, string> = {
  means: `${writeMeans(reports)}\n\n${CHART}`,
  chromium: writeFiles(chromium),
  node: writeFiles(node),
  setup: writeSetup(reports),
}
const page = join(root, 'docs/performance.md')
// Any other mark lists suites.
const text = readFileSync(page, 'utf8').replace(
  BLOCK,
  (_, start, name: string, end) =>
    `${start}\n${blocks[name] ?? writeRatios(reports, name.split(' '))}\n\n${end}`,
)
replaceFile(page, text)
replaceFile(join(root, 'docs/performance.svg'), chart)
log(`Wrote ${page} and its chart`)

/** The page speaks of full-sized files, and of means over all of them. */
function requireComplete({ runtime, scale, suites }: Report): void {
  if (scale !== 1) fail(`Expected results at scale 1 in ${runtime}, found ${scale}.`)
  for (const { name, results } of suites) {
    for (const { mode, workload, reader, failure } of results) {
      if (failure)
        fail(`${reader} failed in ${runtime}, ${mode}, ${workload}. Measure it again with --add.`)
      if (name !== 'read') continue
      const files = results.filter((other) => other.mode === mode && other.reader === reader)
      // Our build of arrow-rs reads no Zstandard.
      const isMissing = (data: string) => !files.some((file) => file.workload === data)
      const missing = reader === 'arrow-rs' ? undefined : DATA_WORKLOADS.find(isMissing)
      if (missing)
        fail(`Expected ${reader} on ${missing} in ${runtime}, ${mode}. Measure it with --add.`)
    }
  }
}

function fail(message: string): never {
  log(message)
  process.exit(1)
}
