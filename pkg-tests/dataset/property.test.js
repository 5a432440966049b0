// Any read of a dataset gives the rows that DuckDB does. DATASET_CASES sets the number for each.
import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { tableFromArrays, tableFromIPC, tableToIPC } from 'apache-arrow'
import { Random } from '../damage/random.js'
import { times } from '../filters/generate.js'
import { describeFile } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'
import { randomRead } from './generate.js'
import { assertLikeDuckDb, listPaths, root } from './support.js'

const CASES = Number(process.env.DATASET_CASES ?? 20)
const { openDataset } = await importEntry('marquetry/dataset')

const OUTPUTS = {
  read: (dataset, options) => dataset.read(options),
  stream: (dataset, options) => collect(dataset.stream(options)),
  async batches(dataset, options) {
    const batches = await collect(dataset.batches(options))
    return batches.length > 0 ? joinBatches(batches) : dataset.read(options)
  },
  async reuseBuffers(dataset, options) {
    const messages = []
    for await (const batch of dataset.batches({ ...options, reuseBuffers: true }))
      messages.push(...batch.slice(messages.length > 0 ? 1 : 0).map((it) => it.slice()))
    return messages.length > 0 ? messages : dataset.read(options)
  },
}

async function check(seed, open, paths, deleted = []) {
  const names = (await open()).schema.map(({ name }) => name)
  const random = new Random(seed)
  const cases = []
  let dataset
  for (let at = 0; at < CASES; at++) {
    // A dataset that has been read knows its files' row counts, and a new one does not.
    if (at % 3 === 0) dataset = await open()
    const { options, sql, countSql } = randomRead(random, names, 900 - deleted.length)
    const output = random.pick(Object.keys(OUTPUTS))
    const label = { output, ...options }
    cases.push({ sql, label, ipc: await OUTPUTS[output](dataset, options) })
    const { filter, take, orderBy, pruning } = options
    const count = await dataset.count({ filter, take, orderBy, pruning })
    cases.push({ sql: countSql, label, ipc: tableToIPC(tableFromArrays({ count: [count] })) })
    const { files } = await dataset.explain(options)
    const candidates = files.reduce((sum, { candidateRows }) => sum + candidateRows, 0)
    const rows = tableFromIPC(cases.at(-2).ipc).numRows
    if (!take)
      assert.ok(candidates >= rows, `Case ${at}: ${candidates} candidates for ${rows} rows`)
  }
  assert.ok(cases.filter(({ ipc }) => tableFromIPC(ipc).numRows > 1).length > CASES / 3)
  assertLikeDuckDb(paths, cases, deleted)
}

for (const name of ['pyarrow', 'duckdb', 'polars', 'drifting']) {
  test(`random reads of the folder ${name}`, () =>
    check(name, () => openDataset(join(root, name)), listPaths(name)))
}

test('random reads of the union of drifting files, from slow sources', () => {
  const paths = listPaths('drifting').reverse()
  const entries = paths.map((path) => ({ source: slowSource(path), path }))
  return check('union', () => openDataset(entries, { schema: 'union' }), paths)
})

test('random reads in workers', () => {
  const open = () => openDataset(join(root, 'drifting'), { workers: 2 })
  return check('workers', open, listPaths('drifting'))
})

test('random reads of entries with counts, bounds and deleted rows', async () => {
  const paths = listPaths('drifting')
  const random = new Random('deleted')
  const entries = []
  let first = 0
  for (const [index, source] of paths.entries()) {
    const numRows = (await describeFile(source)).rowGroups.reduce((sum, it) => sum + it.numRows, 0)
    const all = [...Array(numRows).keys()]
    // None, some in one row group, many, and all.
    const some = times(Math.floor(numRows / 3), () => random.below(numRows))
    const deletedRows = [some, [70, 64, 70], [], all, some.map(BigInt), undefined, some][index]
    const bounds = { id: { min: first, max: first + numRows - 1, nullCount: 0 } }
    entries.push({ source, deletedRows, bounds, numRows: index % 3 ? numRows : undefined })
    first += numRows
  }
  const deleted = entries.flatMap(({ deletedRows }, index) =>
    [...new Set(deletedRows)].map((row) => [index, Number(row)]),
  )
  await check('entries', () => openDataset(entries), paths, deleted)
})
