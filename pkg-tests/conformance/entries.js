import assert from 'node:assert/strict'
import { describe } from 'node:test'
import { parquetError } from '../support/errors.js'
import { importCoreEntry, importEntry } from '../support/package.js'

/**
 * The entries that must read every file in this folder's tests, given its codecs. Two run on core
 * modules, where a call into a side module that the read has not loaded would trap.
 */
const entries = [
  ['marquetry', await importEntry('marquetry')],
  ['marquetry/slim', await importCoreEntry('marquetry/slim')],
  ['marquetry/worker', await importCoreEntry('marquetry/worker')],
]

/** Calls `define` with the exports and the name of each entry, inside a suite of its own. */
export function describeEntries(title, options, define) {
  for (const [name, entry] of entries) {
    describe(`${title} through ${name}`, options, () => define(entry, name))
  }
}

/** The main entry runs all of a file's cases. To save time, the others run every third. */
export function chooseCases(cases, entryName, fileNumber = 0) {
  return entryName === 'marquetry' ? cases : cases.filter((_, at) => at % 3 === fileNumber % 3)
}

/** Whether the file has a codec that the entry leaves out. If so, its read must say that. */
export async function refusesCodec(entryName, file) {
  const chunks = file.metadata.rowGroups.flatMap((_, index) => file.columnChunks(index))
  const hasLargeCodec = chunks.some(({ codec }) => codec === 'GZIP' || codec === 'BROTLI')
  if (entryName !== 'marquetry/slim' || !hasLargeCodec) return false
  await assert.rejects(file.read(), parquetError('UNSUPPORTED', /slim/))
  return true
}
