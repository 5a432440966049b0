import { execFile } from 'node:child_process'
import { promisify } from 'node:util'
import { consumerFolder } from './package.js'

/** Runs a module in a new Node process inside the consumer project, and returns its output. */
export async function runScript(source, ...args) {
  const { stdout } = await promisify(execFile)(
    process.execPath,
    ['--input-type=module', '--eval', source, ...args],
    { cwd: consumerFolder, encoding: 'buffer', maxBuffer: 2 ** 26, timeout: 120_000 },
  )
  return stdout
}
