// Runs the installed command, through pipes or on a pseudo-terminal.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { buffer, text } from 'node:stream/consumers'
import { fileURLToPath } from 'node:url'
import { consumerFolder } from '../support/package.js'

export const bin = join(consumerFolder, 'node_modules/.bin/marquetry')

export function makeFolder() {
  return mkdtempSync(join(consumerFolder, 'cli-'))
}

export async function finish(child) {
  const [bytes, stderr, [code, signal]] = await Promise.all([
    buffer(child.stdout),
    text(child.stderr),
    once(child, 'close'),
  ])
  return { bytes, stdout: bytes.toString(), stderr, code, signal }
}

export function attempt(...args) {
  return finish(spawn(bin, args))
}

/** The output of a command that must succeed without a word on standard error. */
export async function marquetry(...args) {
  const { stdout, stderr, code } = await attempt(...args)
  assert.deepEqual({ code, stderr }, { code: 0, stderr: '' })
  return stdout
}

/** In the script, `$0` is the command and `$1` onwards are `args`. */
export function shell(script, ...args) {
  return finish(spawn('bash', ['-o', 'pipefail', '-c', script, bin, ...args]))
}

export async function python(script, ...args) {
  const path = fileURLToPath(new URL(script, import.meta.url))
  const { stdout, stderr, code } = await finish(
    spawn(process.env.MARQUETRY_PYTHON, [path, ...args]),
  )
  assert.equal(code, 0, stderr)
  return stdout
}

/** The exit `code`, the lines that were `erased`, and the `screen` with its lines' `widths`. */
export async function onTerminal(columns, ...args) {
  return JSON.parse(await python('terminal.py', String(columns), bin, ...args))
}
