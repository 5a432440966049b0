// Each kind of pruning happens, and saves bytes.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { describeEntries } from '../conformance/entries.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs, describeFile } from '../support/oracle.js'
import { slowSource } from '../support/sources.js'

const { prunable } = await writeFiles('filters')
const { rowGroups } = await describeFile(prunable)
const chunkOf = (group, name) => rowGroups[group].columns.find(({ path }) => path === name)
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0)
const sizeOf = (name) => sum(rowGroups.map((_, group) => chunkOf(group, name).compressedSize))
const span = (start, length) => Array.from({ length }, (_, index) => start + index)

describeEntries('pruning', {}, ({ openParquet }) => {
  /** What a call on a newly opened file gives and reads. */
  async function measure(method, options) {
    const source = slowSource(prunable)
    const file = await openParquet(source)
    source.ranges.length = 0
    const result = await file[method](options)
    const { ranges } = source
    return { result, ranges, bytes: sum(ranges.map(([start, end]) => end - start)) }
  }

  const CASES = [
    ['statistics', { id: { $gte: 100_000, $lt: 150_000 } }, 7],
    ['bloomFilter', { hashed: 400_001 }, 7],
    ['dictionary', { kind: '3' }, 7],
    ['pageIndex', { gapped: { $gt: 30_000, $lt: 70_000 } }, 8],
  ]
  for (const [reason, filter, least] of CASES) {
    test(`by ${reason}`, async () => {
      const plan = (await measure('explain', { filter })).result
      const pruned = plan.rowGroups.filter(({ prunedBy }) => prunedBy === reason)
      assert.ok(pruned.length >= least, JSON.stringify(plan.rowGroups))
      assert.ok(pruned.every(({ candidateRows }) => candidateRows === 0))
      const unpruned = (await measure('explain', { filter, pruning: false })).result
      assert.ok(unpruned.rowGroups.every(({ prunedBy }) => prunedBy === undefined))

      const on = await measure('count', { filter })
      const off = await measure('count', { filter, pruning: false })
      assert.equal(on.result, off.result)
      assert.ok(on.bytes < off.bytes / 2, `${on.bytes} bytes against ${off.bytes}`)
    })
  }

  test('explain() names offset, limit and rowGroups', async () => {
    const options = { rowGroups: [0, 2, 3], offset: 60_000, limit: 5 }
    const { result } = await measure('explain', options)
    assert.deepEqual(
      result.rowGroups.slice(0, 4).map((group) => group.prunedBy ?? group.candidateRows),
      ['offset', 'rowGroups', 5, 'limit'],
    )
  })

  test('a look-up reads one page of each column, as explain() says', async () => {
    const options = { filter: { id: 145_678 } }
    const { result, bytes, ranges } = await measure('read', options)
    await assertReadsAs(result, prunable, { rows: [145_678] })
    assert.ok(bytes < 60_000, `${bytes} bytes`)
    const plan = (await measure('explain', options)).result
    assert.equal(plan.rowGroups[2].candidateRows, 1000)
    assert.ok(plan.ranges.length >= 5)
    for (const { start, end } of plan.ranges)
      assert.ok(ranges.some(([from, to]) => from <= start && end <= to))
  })

  test('a dictionary is fetched only for pages before the fallback to PLAIN', async () => {
    const inside = chunkOf(0, 'noise').offset + 1000
    for (const offset of [10_000, 45_000]) {
      const columns = ['noise']
      const { result, ranges } = await measure('read', { columns, offset, limit: 10 })
      await assertReadsAs(result, prunable, { columns, rows: span(offset, 10) })
      const isFetched = ranges.some(([start, end]) => start <= inside && inside < end)
      assert.equal(isFetched, offset === 10_000)
    }
  })

  test('count() reads nothing that the footer settles, and no other column', async () => {
    for (const [filter, count] of [
      [undefined, 400_000],
      [{ id: { $gte: 100_000 } }, 300_000],
    ]) {
      const { result, bytes } = await measure('count', { filter })
      assert.deepEqual([result, bytes], [count, 0])
    }
    const { bytes } = await measure('count', { filter: { noise: { $lt: 0.5 } } })
    assert.ok(bytes < 1.05 * sizeOf('noise'), `${bytes} bytes`)
  })

  test('limit stops the fetching', async () => {
    const columns = ['id']
    assert.equal((await measure('read', { limit: 0 })).bytes, 0)
    const plain = await measure('read', { columns, limit: 10 })
    assert.ok(plain.bytes < 20_000, `${plain.bytes} bytes`)
    const { bytes } = await measure('read', { columns, limit: 10, filter: { noise: { $lt: 0.5 } } })
    assert.ok(bytes < sizeOf('noise') / 2, `${bytes} bytes of ${sizeOf('noise')}`)
  })
})
