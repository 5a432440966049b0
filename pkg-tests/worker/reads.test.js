// What is particular to marquetry/worker. The conformance and filter suites run through it too.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { setTimeout as sleep } from 'node:timers/promises'
import { parquetError } from '../support/errors.js'
import { flightsPath, quirk } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'
import { watchWorkers } from './threads.js'

const started = watchWorkers()
const main = await importEntry('marquetry')
const { openParquet, readParquet, ParquetError } = await importEntry('marquetry/worker')
const flights = readFileSync(flightsPath)
const small = quirk('dictionary-fallback')
const living = () => started.filter(({ hasEnded }) => !hasEnded)
const count = (worker, type) => worker.sent.filter((sent) => sent === type).length

test('workers start only for a read, and files share them', async () => {
  const file = await openParquet(flights, { workers: 2 })
  await file.explain({ filter: { delay: 3 } })
  assert.equal(started.length, 0)
  await file.read({ columns: ['delay'] })
  await file.read({ columns: ['distance'] })
  await assertReadsAs(await readParquet(small, { workers: 2 }), small)
  assert.equal(started.length, 2)
  for (const worker of started) {
    assert.equal(count(worker, 'load'), 1)
    assert.ok(count(worker, 'start') > 1)
  }
  assert.deepEqual(started.map((worker) => count(worker, 'open')).sort(), [1, 2])
})

test('one ParquetError class serves both entries', () => {
  assert.equal(ParquetError, main.ParquetError)
})

for (const workers of [0, 1.5, '2', 1000]) {
  test(`workers: ${JSON.stringify(workers)} is refused`, () =>
    assert.rejects(openParquet(small, { workers }), parquetError('INVALID_OPTION', /workers must/)))
}

test('windows across row groups are those of the main entry', async () => {
  const [ours, theirs] = [
    await openParquet(flights, { workers: 3 }),
    await main.openParquet(flights),
  ]
  const edge = theirs.metadata.rowGroups[2].firstRow
  const columns = ['delay', 'origin']
  for (const options of [
    { offset: edge - 5, limit: 10 },
    { offset: edge, limit: 700_000 },
    { offset: 10, limit: 400_000, rowGroups: [7, 1, 4] },
    { offset: theirs.numRows },
    { filter: { delay: { $gt: 300 } } },
    { filter: { delay: { $gt: 300 } }, offset: 700, limit: 900 },
    { dictionary: true, limit: 600_000 },
  ]) {
    const [found, expected] = [ours, theirs].map((file) => file.read({ columns, ...options }))
    assert.ok(Buffer.from(await found).equals(await expected), JSON.stringify(options))
  }
})

test("a batch is the worker's own buffer, and the caller's stays whole", async () => {
  const bytes = new Uint8Array(readFileSync(small))
  const batches = await collect((await openParquet(bytes.buffer)).batches({ batchSize: 100 }))
  const received = new Set(started.flatMap((worker) => worker.received.map((it) => it.bytes)))
  assert.ok(batches.length > 1 && batches.every((batch) => received.has(batch.at(-1))))
  assert.deepEqual(Buffer.from(bytes), readFileSync(small))
})

test('a ByteSource and a fetch are called on this thread, and the footer is read once', async () => {
  const source = slowSource(flightsPath)
  const options = { columns: ['distance'], workers: 2 }
  await assertReadsAs(await readParquet(source, options), flightsPath, { columns: ['distance'] })
  assert.equal(source.ranges.filter(([, end]) => end === flights.length).length, 1)

  const asked = []
  const fetch = async (_url, { headers }) => {
    const [, first, last] = /=(\d*)-(\d+)/.exec(headers.get('range'))
    const [start, end] = first
      ? [Number(first), Number(last) + 1]
      : [flights.length - last, flights.length]
    asked.push(end)
    const range = `bytes ${start}-${end - 1}/${flights.length}`
    return new Response(flights.subarray(start, end), {
      status: 206,
      headers: { 'content-range': range },
    })
  }
  const ipc = await readParquet('mock://flights', { ...options, fetch })
  await assertReadsAs(ipc, flightsPath, { columns: ['distance'] })
  assert.equal(asked.filter((end) => end === flights.length).length, 1)
})

test('a consumer that pauses stops the decoding', async () => {
  const decoded = () =>
    started.flatMap(({ received }) => received).reduce((rows, it) => rows + (it.rows ?? 0), 0)
  const before = decoded()
  const file = await openParquet(flights, { workers: 2 })
  const batches = file.batches()
  await batches.next()
  for (let last; last !== decoded(); await sleep(500)) last = decoded()
  assert.ok(decoded() - before < 0.7 * file.numRows, `${decoded() - before} rows were decoded`)
  await collect(batches)
  assert.equal(decoded() - before, file.numRows)
})

test('progress counts up to the totals', async () => {
  const seen = []
  await readParquet(flights, { columns: ['delay'], onProgress: (progress) => seen.push(progress) })
  const rows = seen.map((progress) => progress.rows)
  assert.deepEqual(
    rows,
    rows.toSorted((a, b) => a - b),
  )
  assert.deepEqual([rows.at(-1), seen.at(-1).totalRows], [3_000_000, 3_000_000])
  assert.ok(seen.length > 10 && seen.at(-1).bytes > 0 && seen.at(-1).requests > 0)
})

test("an abort rejects with the signal's reason, and cancels the jobs", async () => {
  const cancels = () => started.reduce((sum, worker) => sum + count(worker, 'cancel'), 0)
  const [controller, reason, before] = [new AbortController(), new Error('enough'), cancels()]
  const onProgress = ({ bytes }) => bytes > 0 && controller.abort(reason)
  await assert.rejects(
    readParquet(flights, { signal: controller.signal, onProgress }),
    (error) => error === reason,
  )
  assert.ok(cancels() > before)
})

test("a decoder's error and a source's error arrive whole", async () => {
  const file = await main.openParquet(flights)
  const { offset } = file.columnChunks(5)[1]
  const damaged = Buffer.from(flights).fill(255, offset, offset + 64)
  const expected = await main.readParquet(damaged).catch((error) => error)
  assert.equal(expected.rowGroup, 5)
  await assert.rejects(
    readParquet(damaged),
    parquetError('CORRUPT', /./, { ...expected, message: expected.message }),
  )

  const cause = new RangeError('no more')
  const slice = (start, end) =>
    end === flights.length ? flights.subarray(start, end) : Promise.reject(cause)
  await assert.rejects(
    readParquet({ byteLength: flights.length, slice }),
    parquetError('IO', /no more/, { cause }),
  )
})

test('a worker that dies fails its read, and is replaced', async () => {
  const file = await openParquet(flights, { workers: 2 })
  const before = started.length
  const onProgress = () => living().forEach((worker) => void worker.terminate())
  await assert.rejects(file.read({ onProgress }), parquetError('INTERNAL', /worker died/))
  await Promise.all(started.map((worker) => worker.terminate()))
  await assertReadsAs(await file.read({ columns: ['delay'] }), flightsPath, { columns: ['delay'] })
  assert.ok(started.length > before)
})

test('idle workers end', async () => {
  await readParquet(small)
  assert.ok(living().length > 0)
  // Neither the workers nor their timers keep the process alive.
  const keepAlive = setInterval(() => {}, 1000)
  await Promise.all(started.map(({ ended }) => ended)).finally(() => clearInterval(keepAlive))
  await assertReadsAs(await readParquet(small), small)
})
