import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { assertReadsAs } from '../../support/oracle.js'
import { mixed, orders, runIn } from './project.js'

/** Runs a script of apps/servers/, which reads its first argument into its second. */
export async function assertScriptReads(project, program, args, source = mixed) {
  const target = join(project, 'result.arrows')
  rmSync(target, { force: true })
  await runIn(project, program, [...args, source, target], { DENO_DIR: join(project, '.deno') })
  await assertReadsAs(readFileSync(target), source === orders ? orders : mixed)
}
