import { describe } from 'node:test'
import { importEntry } from '../support/package.js'

/** The entries that must read every file in this folder's tests. */
const NAMES = ['marquetry', 'marquetry/worker']

const entries = await Promise.all(NAMES.map(async (name) => [name, await importEntry(name)]))

/** Calls `define` with the exports of each entry, inside a suite of its own. */
export function describeEntries(title, options, define) {
  for (const [name, entry] of entries) {
    describe(`${title} through ${name}`, options, () => define(entry))
  }
}
