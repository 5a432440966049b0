import { join } from 'node:path'
import { installDependencies } from '../setup/dependencies.js'
import { setUpPython } from '../setup/python.js'
import { setUpRuntimes } from '../setup/runtimes.js'
import { setUpRust } from '../setup/rust.js'
import { setUpSeaweedFs } from '../setup/seaweedfs.js'
import { runParts } from '../system/parts.js'
import { root } from '../system/paths.js'

const SUITES = ['benches', 'pkg-tests', 'pkg-tests/environments', 'www']

/**
 * Downloads ahead of time what the other commands would when they need it.
 * @param {string[]} names
 */
export default async function setup(names) {
  await runParts(
    {
      rust: setUpRust,
      python: setUpPython,
      suites: installSuites,
      runtimes: setUpRuntimes,
      s3: setUpSeaweedFs,
    },
    names,
  )
}

async function installSuites() {
  for (const suite of SUITES) await installDependencies(join(root, suite))
}
