import { join } from 'node:path'
import { findProgram } from '../system/run.js'
import { installOnce } from './cache.js'
import { createCondaEnvironment } from './conda.js'

const PACKAGES = ['nodejs=24', 'deno=2', 'firefox']

/** The folder with `node`, `deno` and `firefox` to test in, or undefined without micromamba. */
export async function setUpRuntimes() {
  if (!findProgram('micromamba')) return undefined
  const name = PACKAGES.join('-').replaceAll('=', '-')
  return join(await installOnce(name, (folder) => createCondaEnvironment(folder, PACKAGES)), 'bin')
}
