import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { replaceFile } from '../../../scripts/system/files.js'
import { log } from '../../../scripts/system/log.js'
import type { Report } from '../results.js'
import { drawChart } from './chart.js'
import { writeMarkdown } from './markdown.js'

/** Prints the tables, and writes them to a folder with the samples and the chart. */
export function publish(report: Report, folder: string): void {
  const base = join(folder, report.runtime)
  const markdown = writeMarkdown(report)
  const chart = drawChart(report)
  replaceFile(`${base}.json`, `${JSON.stringify(report)}\n`)
  replaceFile(`${base}.md`, markdown)
  if (chart) replaceFile(`${base}.svg`, chart)
  else rmSync(`${base}.svg`, { force: true })
  console.log(`\n${markdown}`)
  log(`Wrote ${base}.{json,md${chart ? ',svg' : ''}}`)
}
