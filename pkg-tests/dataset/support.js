import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { inspect } from 'node:util'
import { writeDatasets } from '../support/files.js'

export const root = await writeDatasets()

/** The paths of a dataset's files, sorted. */
export function listPaths(name) {
  const names = readdirSync(join(root, name), { recursive: true })
  return names
    .filter((it) => it.endsWith('.parquet'))
    .sort()
    .map((it) => join(root, name, it))
}

/** Each case has `sql`, our `ipc` whole or in chunks, and a `label`. See compare.py. */
export function assertLikeDuckDb(files, cases, deleted = []) {
  const script = fileURLToPath(new URL('compare.py', import.meta.url))
  const encode = ({ sql, ipc }) => ({ sql, ipc: Buffer.concat([ipc].flat()).toString('base64') })
  const input = JSON.stringify({ files, deleted, cases: cases.map(encode) })
  const differences = JSON.parse(execFileSync(process.env.MARQUETRY_PYTHON, [script], { input }))
  for (const [at, difference] of differences.entries()) {
    const label = inspect(cases[at].label, { depth: null, breakLength: 200, maxArrayLength: 9 })
    if (difference) assert.fail(`Case ${at}, ${label}: ${difference}`)
  }
}
