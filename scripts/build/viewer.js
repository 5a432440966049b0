import { join } from 'node:path'
import { installDependencies } from '../setup/dependencies.js'
import { root } from '../system/paths.js'
import { run } from '../system/run.js'
import { buildPackage } from './package.js'

export const viewerFolder = join(root, 'www')

export async function buildViewer() {
  await buildPackage()
  await installDependencies(viewerFolder)
  await runVite(['build'])
}

/** @param {string[]} args */
export function runVite(args) {
  return run(join(viewerFolder, 'node_modules/.bin/vite'), args, { cwd: viewerFolder })
}
