// The entry of every npm script. It runs on a fresh clone, so nothing that it imports
// statically may need node_modules.
import { installDependencies } from './setup/dependencies.js'
import { Failure, log } from './system/log.js'
import { root } from './system/paths.js'

/** @type {Record<string, () => Promise<{ default: (args: string[]) => Promise<void> }>>} */
const commands = {
  bench: () => import('./commands/bench.js'),
  build: () => import('./commands/build.js'),
  format: () => import('./commands/format.js'),
  lint: () => import('./commands/lint.js'),
  prepare: () => import('./commands/prepare.js'),
  python: () => import('./commands/python.js'),
  setup: () => import('./commands/setup.js'),
  start: () => import('./commands/start.js'),
  test: () => import('./commands/test.js'),
  www: () => import('./commands/www.js'),
}

try {
  const [name = '', ...args] = process.argv.slice(2)
  const load = commands[name]
  if (!load)
    throw new Failure(`Expected one of ${Object.keys(commands).join(', ')}, found "${name}".`)
  await installDependencies(root)
  const command = await load()
  await command.default(args)
} catch (error) {
  if (!(error instanceof Failure)) throw error
  log(error.message)
  process.exitCode = 1
}
