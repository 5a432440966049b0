// What take and orderBy fetch, hold and refuse.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'

const { openParquet, readParquet } = await importEntry('marquetry')
const { readColumns, readRows } = await importEntry('marquetry/rows')
const { prunable, 'mixed-bloom': mixed } = await writeFiles('filters')
const bytes = readFileSync(prunable)

async function fetchedShare(options, ids) {
  const source = slowSource(prunable)
  const rows = await readRows(source, { ...options, int64: 'float64' })
  assert.deepEqual(
    rows.map(({ id }) => id),
    ids,
  )
  return source.ranges.reduce((sum, [start, end]) => sum + end - start, 0) / bytes.length
}

test('take fetches only the pages of its rows', async () => {
  const take = [399_999, 7, 200_000, 7]
  assert.ok((await fetchedShare({ take, columns: ['id', 'noise'] }, take)) < 0.25)
})

test('the top rows of a sorted column fetch little', async () => {
  const orderBy = { column: 'id', descending: true }
  assert.ok((await fetchedShare({ orderBy, offset: 1, limit: 2 }, [399_998, 399_997])) < 0.2)
})

test('explain() shows what take and $any prune', async () => {
  const taken = await (await openParquet(bytes)).explain({ take: [50_001, 50_002] })
  assert.deepEqual(
    taken.rowGroups.slice(0, 3).map(({ prunedBy }) => prunedBy),
    ['take', undefined, 'take'],
  )
  const file = await openParquet(mixed)
  for (const filter of [
    { list: { $any: { $gt: 99 } } },
    { label: { $startsWith: '\u{10ffff}' } },
  ]) {
    const { rowGroups } = await file.explain({ filter })
    assert.deepEqual(new Set(rowGroups.map(({ prunedBy }) => prunedBy)), new Set(['statistics']))
  }
})

test('a whole sort ends in LIMIT past outputBytes, and its top rows do not', async () => {
  const file = await openParquet(bytes, { limits: { outputBytes: 2 ** 20 } })
  for (const options of [{ orderBy: 'noise' }, { take: [...Array(400_000).keys()].reverse() }]) {
    const first = file.batches({ ...options, batchSize: 10 }).next()
    await assert.rejects(first, parquetError('LIMIT', /outputBytes/))
  }
  await file.read({ orderBy: 'noise', limit: 1000 })
})

test('a permutation pages through a sorted file', async () => {
  const options = { columns: [], orderBy: 'hashed', rowNumber: 'row', int64: 'float64' }
  const { row } = (await readColumns(bytes, options)).columns
  const page = await readRows(bytes, { columns: ['hashed'], take: row.slice(1000, 1003) })
  assert.deepEqual(page, [{ hashed: 2000n }, { hashed: 2002n }, { hashed: 2004n }])
})

test('a sort can be aborted', async () => {
  const controller = new AbortController()
  const read = readParquet(bytes, { orderBy: ['kind', 'noise'], signal: controller.signal })
  setTimeout(() => controller.abort(), 0)
  await assert.rejects(read, { name: 'AbortError' })
})

test('the slim entry takes rows, and says where orderBy is', async () => {
  const slim = await importEntry('marquetry/slim')
  const take = [9, 3, 3]
  assert.deepEqual(await slim.readParquet(bytes, { take }), await readParquet(bytes, { take }))
  await assert.rejects(
    slim.readParquet(bytes, { orderBy: 'id' }),
    parquetError('UNSUPPORTED', /slim/),
  )
})
