// Apache's parquet-testing files, which lie outside the repository.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { skipUnless } from './skip.js'

const folder = process.env.PARQUET_TEST_DATA
const available = Boolean(folder) && existsSync(folder)

export const needsCorpus = skipUnless(
  available,
  'PARQUET_TEST_DATA does not name the data folder of apache/parquet-testing',
)

export function corpusFile(name) {
  return join(folder, name)
}

export function listCorpus(ending) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(ending))
  if (names.length === 0) throw new Error(`Expected ${ending} files in ${folder}, found none.`)
  return names.sort()
}
