// The writers and the oracle of this folder.
import { execFileSync } from 'node:child_process'
import { mkdtempSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { consumerFolder } from '../support/package.js'

const near = (path) => fileURLToPath(new URL(path, import.meta.url))
const newFolder = () => mkdtempSync(join(consumerFolder, 'rows-'))

function ask(script, request) {
  const output = execFileSync(process.env.MARQUETRY_PYTHON, ['-B', near(script)], {
    input: JSON.stringify(request),
    env: { ...process.env, PYTHONPATH: near('../writers') },
    maxBuffer: 2 ** 28,
  })
  return JSON.parse(output)
}

export const writeTypes = () => ask('write_types.py', newFolder())

/** A seeded file of every type, and its columns under each set of options. */
export function writeForms(optionSets) {
  const { path, columns } = ask('forms.py', { folder: newFolder(), optionSets })
  return { path, expected: revive(columns) }
}

export const writeQueries = (queries) => ask('write_duckdb.py', { folder: newFolder(), queries })

/** A cell is text for 'json', hex for 'wkb' and 'bad-geo', and [metadata, value] for 'variant'. */
export const writeCells = (kind, cases) =>
  ask('write_cells.py', { folder: newFolder(), kind, cases })

/** For each path, a function from the option `timestamp` to the rows that pyarrow reads. */
export function expectRows(paths) {
  const trees = ask('expected.py', paths)
  return new Map(paths.map((path, at) => [path, (timestamp) => revive(trees[at], timestamp)]))
}

export const fromHex = (hex) => new Uint8Array(Buffer.from(hex, 'hex'))

function revive(tree, timestamp) {
  if (Array.isArray(tree)) return tree.map((item) => revive(item, timestamp))
  switch (tree?.$) {
    case 'object':
      return Object.fromEntries(revive(tree.is, timestamp))
    case 'map':
      return new Map(revive(tree.is, timestamp))
    case 'instant':
      return timestamp === 'bigint' ? BigInt(tree.is[0]) : new Date(tree.is[1])
    case 'date':
      return new Date(tree.is)
    case 'typed':
      return globalThis[tree.is[0]].from(revive(tree.is[1]))
    case 'bigint':
      return BigInt(tree.is)
    case 'float':
      return Number(tree.is)
    case 'bytes':
      return fromHex(tree.is)
    case 'json':
      return JSON.parse(tree.is)
    default:
      return tree
  }
}
