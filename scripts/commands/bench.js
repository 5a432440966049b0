import { join } from 'node:path'
import { buildPackage } from '../build/package.js'
import { installDependencies } from '../setup/dependencies.js'
import { setUpPython } from '../setup/python.js'
import { root } from '../system/paths.js'
import { run } from '../system/run.js'

/** @param {string[]} args */
export default async function bench(args) {
  const folder = join(root, 'benches')
  await buildPackage()
  await setUpPython()
  await installDependencies(folder)
  const script = args[0] === 'kernels' ? ['kernels'] : ['bench', '--', ...args]
  await run('npm', ['run', ...script], { cwd: folder })
}
