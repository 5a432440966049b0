import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { setUpRuntimes } from '../../../scripts/setup/runtimes.js'
import { skipUnless } from '../../support/skip.js'
import { suiteFolder } from './project.js'

const folder = await setUpRuntimes()

export const needsRuntimes = skipUnless(folder, 'Node 24, Deno and Firefox come with micromamba')

export function findRuntime(name) {
  return join(folder, name)
}

/** From its platform's package, since this suite runs no install scripts. */
export function findBun() {
  const scope = join(suiteFolder, 'node_modules/@oven')
  return join(scope, readdirSync(scope).sort()[0], 'bin/bun')
}
