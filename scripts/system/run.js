import { spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { Failure } from './log.js'
import { root } from './paths.js'

/**
 * @typedef {object} RunOptions
 * @property {string} [cwd] The project's root by default.
 * @property {NodeJS.ProcessEnv} [env] Added to our own environment.
 * @property {boolean} [isProgress] Sends the program's stdout to stderr.
 */

/**
 * Runs a program, and fails if it does.
 * @param {string} program
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export async function run(program, args, { cwd = root, env, isProgress } = {}) {
  const child = spawn(program, args, {
    cwd,
    env: { ...process.env, ...env },
    stdio: ['inherit', isProgress ? process.stderr : 'inherit', 'inherit'],
  })
  const [code, signal] = await once(child, 'exit').catch((error) => {
    throw new Failure(`Could not start ${program}: ${error.message}`)
  })
  if (code !== 0) {
    throw new Failure(`Failed (${signal ?? `exit code ${code}`}): ${program} ${args.join(' ')}`)
  }
}

/**
 * Runs a program from the root's dev dependencies.
 * @param {string} name
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export function runDevTool(name, args, options) {
  return run(join(root, 'node_modules/.bin', name), args, options)
}

/**
 * What a quick program prints, or undefined if it is missing or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function probe(program, args) {
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8' })
  return status === 0 ? stdout.trim() : undefined
}

/** @param {string} name */
export function findProgram(name) {
  const folders = process.env.PATH?.split(delimiter) ?? []
  return folders.map((folder) => join(folder, name)).find((path) => existsSync(path))
}

/** @param {string} folder */
export function prependToPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH
}
