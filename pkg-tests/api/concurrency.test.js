import assert from 'node:assert/strict'
import { getEventListeners } from 'node:events'
import { test } from 'node:test'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'

const { openParquet, readParquet, readParquetSync } = await importEntry('marquetry')
const { orders, large } = await writeFiles('basics')

const reason = new Error('enough')
const isReason = (error) => error === reason

test('reads of one file and of several run at once', async () => {
  const file = await openParquet(slowSource(orders))
  const narrow = { columns: ['city', 'id'], dictionary: true, batchSize: 100 }
  const [whole, batches, chunks, other] = await Promise.all([
    file.read({ batchSize: 333 }),
    collect(file.batches(narrow)),
    collect(file.stream()),
    readParquet(slowSource(large)),
  ])
  await assertReadsAs(whole, orders)
  await assertReadsAs(joinBatches(batches), orders, narrow)
  await assertReadsAs(chunks, orders)
  await assertReadsAs(other, large)
})

test('calls of next() that overlap answer in order', async () => {
  const batches = (await openParquet(slowSource(orders))).batches({ batchSize: 1000 })
  const results = await Promise.all(Array.from({ length: 7 }, () => batches.next()))
  assert.deepEqual(
    results.map(({ done }) => done),
    [false, false, false, false, false, true, true],
  )
  await assertReadsAs(joinBatches(results.slice(0, 5).map(({ value }) => value)), orders)
})

test('a source and a progress callback may themselves read Parquet', async () => {
  const inner = slowSource(orders)
  const reenter = () => readParquetSync(large, { columns: ['a'] })
  const source = { ...inner, slice: (start, end) => reenter() && inner.slice(start, end) }
  await assertReadsAs(await readParquet(source, { onProgress: reenter }), orders)
})

test('leaving early stops the reading, and the file reads again', async () => {
  const source = slowSource(large)
  const file = await openParquet(source)
  const batches = file.batches({ batchSize: 10 })
  for await (const _ of batches) break
  for await (const _ of file.stream({ batchSize: 10 })) break
  assert.equal((await batches.next()).done, true)
  const asked = source.ranges.length
  await assertReadsAs(await readParquet(large), large)
  assert.equal(source.ranges.length, asked)
  await assertReadsAs(await file.read(), large)
})

test('leaving while the source is still answering is harmless', async () => {
  const file = await openParquet(slowSource(large))
  const batches = file.batches()
  const next = batches.next()
  await batches.return()
  assert.equal((await next).done, true)
  const reader = file.stream().getReader()
  const chunk = reader.read()
  await null
  await reader.cancel()
  assert.equal((await chunk).done, true)
  await assertReadsAs(await file.read(), large)
})

test('a signal that is already aborted rejects with its reason', async () => {
  const options = { signal: AbortSignal.abort(reason) }
  const source = slowSource(orders)
  await assert.rejects(readParquet(source, options), isReason)
  await assert.rejects(openParquet(source, options), isReason)
  assert.deepEqual(source.ranges, [])
  assert.throws(() => readParquetSync(orders, options), isReason)
  const file = await openParquet(orders)
  await assert.rejects(file.read(options), isReason)
  await assert.rejects(collect(file.batches(options)), isReason)
  await assert.rejects(collect(file.stream(options)), isReason)
})

test('an abort stops a read at the next batch, and no other read', async () => {
  const file = await openParquet(slowSource(orders))
  const controller = new AbortController()
  let reports = 0
  const onProgress = () => ++reports === 2 && controller.abort(reason)
  const other = file.read()
  await assert.rejects(
    file.read({ batchSize: 10, signal: controller.signal, onProgress }),
    isReason,
  )
  assert.equal(reports, 2)
  await assertReadsAs(await other, orders)
})

test('an abort does not wait for a source that never answers', async () => {
  const source = slowSource(large)
  const file = await openParquet(source)
  for (const start of [(o) => file.read(o), (o) => openParquet(source, o)]) {
    const controller = new AbortController()
    source.slice = () => new Promise(() => setImmediate(() => controller.abort(reason)))
    await assert.rejects(start({ signal: controller.signal }), isReason)
  }
})

test('a long read from memory lets a timer abort it', async () => {
  const file = await openParquet(large)
  const controller = new AbortController()
  setTimeout(() => controller.abort(reason))
  const options = { batchSize: 1, signal: controller.signal }
  await assert.rejects(collect(file.batches(options)), isReason)
})

test('a finished read leaves no listener on its signal', async () => {
  const { signal } = new AbortController()
  await readParquet(slowSource(large), { signal })
  assert.deepEqual(getEventListeners(signal, 'abort'), [])
})

test('an exception from onProgress fails the read as it is', async () => {
  const onProgress = () => {
    throw reason
  }
  await assert.rejects(readParquet(orders, { onProgress }), isReason)
})
