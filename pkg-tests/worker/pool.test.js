// How jobs and files are spread over the workers.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { afterEach, test } from 'node:test'
import { setImmediate } from 'node:timers/promises'
import { tableFromIPC } from '@uwdata/flechette'
import { collectGarbage } from '../support/collector.js'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { importEntry } from '../support/package.js'
import { watchWorkers } from './threads.js'

/** While it is set, the first worker's jobs seem not to have ended. */
let firstEnd
const started = watchWorkers(
  ({ type }, worker) => type === 'end' && worker === started[0] && firstEnd,
)
const { openParquet, readParquet } = await importEntry('marquetry/worker')
const { orders, large } = await writeFiles('basics')
const { prunable } = await writeFiles('filters')
const count = (worker, type) => worker.sent.filter((sent) => sent === type).length

afterEach(() => Promise.all(started.splice(0).map((worker) => worker.terminate())))

test('a worker is busy until its cancelled job has ended', { timeout: 60_000 }, async () => {
  let letEnd
  firstEnd = new Promise((resolve) => {
    letEnd = resolve
  })
  const file = await openParquet(large, { workers: 2 })
  const options = { columns: ['a'], limit: 50_000, batchSize: 1 }
  const aborted = file.batches(options)
  await aborted.next()
  await aborted.return()
  await file.read({ limit: 1 })
  assert.deepEqual(
    started.map((worker) => count(worker, 'start')),
    [1, 1],
  )

  letEnd()
  firstEnd = undefined
  while (!started[0].received.some(({ type }) => type === 'end')) await setImmediate()
  await file.read({ limit: 1 })
  assert.equal(count(started[0], 'start'), 2)
})

test('a worker is sent each footer once, and keeps it while the file is open', async () => {
  const files = await Promise.all(
    Array.from({ length: 20 }, () => openParquet(orders, { workers: 1 })),
  )
  for (let index = 0; index < 60; index++) await files[index % 20].read({ limit: 1 })
  const [worker] = started
  const counts = () => [count(worker, 'open'), count(worker, 'forget')]
  assert.deepEqual(counts(), [20, 0])
  files[0].close()
  await readParquet(orders, { workers: 1 })
  assert.deepEqual(counts(), [21, 2])
  files.length = 0
  await collectGarbage()
  assert.deepEqual(counts(), [21, 21])
})

/** Counts the rows that arrive from a source which fails for the range that holds `position`. */
async function countUntilFailure(path, position, options) {
  const bytes = readFileSync(path)
  const cause = new Error('bad sector')
  const slice = async (start, end) => {
    if (start <= position && position < end) throw cause
    return bytes.subarray(start, end)
  }
  const file = await openParquet({ byteLength: bytes.length, slice }, { workers: 1 })
  let rows = 0
  const reading = async () => {
    for await (const batch of file.batches(options)) rows += tableFromIPC(batch).numRows
  }
  await assert.rejects(reading, parquetError('IO', /bad sector/, { cause }))
  return rows
}

test('the batches before a range that fails arrive, though it was fetched ahead', async () => {
  const { offset } = (await openParquet(large)).columnChunks(1)[0]
  // With one worker, a filter with a limit makes one job of both row groups.
  const options = { columns: ['a'], filter: { b: { $ne: null } }, limit: 1e6, batchSize: 1000 }
  assert.equal(await countUntilFailure(large, offset, options), 150_000)
})

test('so do those before a dictionary that pruning could not fetch', async () => {
  const file = await openParquet(prunable)
  // Only the dictionaries show that no row group but the third has this value.
  const filter = { kind: '3' }
  const { offset } = file.columnChunks(6)[2]
  const rows = await countUntilFailure(prunable, offset, { columns: ['kind'], filter })
  assert.ok(rows > 0)
  assert.equal(rows, await file.count({ filter, pruning: false }))
})
