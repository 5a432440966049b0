import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const here = (path) => fileURLToPath(new URL(path, import.meta.url))

/** What make_files.py wrote, for as long as the process lasts. */
export const folder = mkdtempSync(join(tmpdir(), 'marquetry-viewer-'))
process.on('exit', () => rmSync(folder, { recursive: true }))

export const pathOf = (name) => join(folder, `${name}.parquet`)

export function python(args, input) {
  return execFileSync(process.env.MARQUETRY_PYTHON, args, { input, encoding: 'utf8' })
}

symlinkSync(here('../../node_modules/vega-datasets/data/flights-3m.parquet'), pathOf('flights-3m'))

/** What other readers say of the files. */
export const expected = JSON.parse(python([here('make_files.py'), folder]))
