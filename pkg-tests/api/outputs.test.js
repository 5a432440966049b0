import assert from 'node:assert/strict'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import * as flechette from '@uwdata/flechette'
import * as arrow from 'apache-arrow'
import { countViews } from '../support/consumers.js'
import { writeFiles } from '../support/files.js'
import { listBatchRows, listMessages } from '../support/messages.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'

const { openParquet, readParquet } = await importEntry('marquetry')
const files = await writeFiles('basics')
const { orders, large } = files

const kinds = (ipc) => listMessages(ipc).map(({ kind }) => kind)

test('batches() gives a schema and one record batch each time', async () => {
  const batches = await collect((await openParquet(orders)).batches())
  assert.deepEqual(batches.map(kinds), Array(3).fill(['schema', 'batch']))
  assert.ok(batches.every(([schema]) => schema === batches[0][0]))
  await assertReadsAs(joinBatches(batches), orders)
})

test('the last message of a batch can be transferred', async () => {
  const kept = []
  for await (const batch of (await openParquet(orders)).batches({ dictionary: true })) {
    const last = batch.pop()
    kept.push([...batch, structuredClone(last, { transfer: [last.buffer] })])
  }
  await assertReadsAs(joinBatches(kept), orders, { dictionary: true })
})

test('stream() serves a Response and a RecordBatchReader', async () => {
  const file = await openParquet(orders)
  await assertReadsAs(new Uint8Array(await new Response(file.stream()).arrayBuffer()), orders)
  const reader = await arrow.RecordBatchReader.from(file.stream({ dictionary: true }))
  const table = new arrow.Table(await collect(reader))
  assert.equal(table.numRows, 5000)
  assert.equal(table.getChild('city').get(4999), 'città 04')
})

test('stream() decodes nothing ahead of its reader', async () => {
  const source = slowSource(large)
  const file = await openParquet(source)
  let rows = 0
  const reader = file.stream({ batchSize: 100, onProgress: (p) => (rows = p.rows) }).getReader()
  await setTimeout(20)
  assert.equal(source.ranges.length, 1)
  await reader.read()
  await setTimeout(20)
  assert.equal(rows, 100)
  await reader.cancel()
})

test('batchSize caps the rows, and no batch crosses a row group', async () => {
  const file = await openParquet(orders)
  const options = { batchSize: 900 }
  const rows = [900, 900, 200, 900, 900, 200, 900, 100]
  const outputs = [
    await file.read(options),
    joinBatches(await collect(file.batches(options))),
    await collect(file.stream(options)),
  ]
  for (const ipc of outputs) {
    assert.deepEqual(listBatchRows(ipc), rows)
    await assertReadsAs(ipc, orders)
  }
  assert.deepEqual(listBatchRows(await file.read({ batchSize: 2 ** 40 })), [2000, 2000, 1000])
})

test('a batch has 65,536 rows by default', async () => {
  const group = [65_536, 65_536, 18_928]
  assert.deepEqual(listBatchRows(await readParquet(large)), [...group, ...group])
})

test('long values make shorter batches', async () => {
  // 150 MB of strings, from a dictionary of two.
  const path = files['long-strings']
  const chunks = await collect((await openParquet(path)).stream())
  assert.ok(listBatchRows(chunks).length > 1)
  await assertReadsAs(chunks, path)
})

test('no rows gives the schema alone', async () => {
  const file = await openParquet(files['no-rows'])
  for (const ipc of [await file.read(), await collect(file.stream())]) {
    assert.deepEqual(kinds(ipc), ['schema'])
    await assertReadsAs(ipc, files['no-rows'])
  }
  assert.deepEqual(await collect(file.batches()), [])
})

test('read() is aligned, on a buffer at most a quarter larger that is zero outside it', async () => {
  for (const name of ['orders', 'large', 'dictionaries', 'fallback', 'no-rows']) {
    for (const options of [{}, { batchSize: 100 }, { batchSize: 100, dictionary: true }]) {
      const ipc = await readParquet(files[name], options)
      assert.equal(Object.getPrototypeOf(ipc), Uint8Array.prototype)
      assert.equal(ipc.byteOffset % 8, 0)
      assert.ok(ipc.buffer.byteLength <= 1.25 * ipc.length)
      await assertReadsAs(ipc, files[name], options)
      ipc.fill(0)
      assert.ok(Buffer.from(ipc.buffer).equals(Buffer.alloc(ipc.buffer.byteLength)))
    }
  }
})

for (const dictionary of [false, true]) {
  test(`apache-arrow and flechette copy nothing (dictionary: ${dictionary})`, async () => {
    const file = await openParquet(orders)
    const options = { dictionary, batchSize: 777 }
    const outputs = [
      await file.read(options),
      await collect(file.stream(options)),
      ...(await collect(file.batches(options))),
    ]
    for (const ipc of outputs) {
      for (const [library, { views, copies }] of Object.entries(countViews(ipc))) {
        assert.equal(copies, 0, library)
        assert.ok(views >= file.schema.length, library)
      }
      for (const { tableFromIPC } of [arrow, flechette]) {
        const table = tableFromIPC(ipc)
        const id = Number(table.getChild('id').get(1))
        assert.equal(table.getChild('price').get(1), id / 4 + 0.25)
      }
    }
  })
}

test('the check for copies notices one', async () => {
  const ipc = await readParquet(orders, { columns: ['units'] })
  const shifted = new Uint8Array(ipc.length + 4).subarray(4)
  shifted.set(ipc)
  assert.ok(countViews(shifted).arrow.copies > 0)
})

test('onProgress counts rows, bytes and requests', async () => {
  const source = slowSource(large)
  const file = await openParquet(source)
  source.ranges.length = 0
  const reports = []
  await file.read({ batchSize: 100_000, onProgress: (progress) => reports.push(progress) })
  assert.deepEqual(
    [...new Map(reports.map(({ rows, totalRows }) => [rows, totalRows]))],
    [0, 100_000, 150_000, 250_000, 300_000].map((rows) => [rows, 300_000]),
  )
  const { bytes, requests } = reports.at(-1)
  assert.equal(requests, source.ranges.length)
  assert.equal(
    bytes,
    source.ranges.reduce((sum, [start, end]) => sum + end - start, 0),
  )
})

test('with reuseBuffers, batches share their memory, and each is right until the next', async () => {
  const file = await openParquet(orders)
  const [kept, buffers] = [[], new Set()]
  for await (const batch of file.batches({
    reuseBuffers: true,
    dictionary: true,
    batchSize: 500,
  })) {
    kept.push(batch.map((message) => message.slice()))
    buffers.add(batch.at(-1).buffer)
    // What the next batch finds there must not matter.
    batch.at(-1).fill(0xa5)
  }
  assert.deepEqual([kept.length, buffers.size], [10, 1])
  assert.deepEqual(kept, await collect(file.batches({ dictionary: true, batchSize: 500 })))
})

test('with reuseBuffers, the last message can still be transferred', async () => {
  const kept = []
  for await (const [schema, last] of (await openParquet(orders)).batches({ reuseBuffers: true }))
    kept.push([schema, structuredClone(last, { transfer: [last.buffer] })])
  await assertReadsAs(joinBatches(kept), orders)
})

test('count() reports its progress', async () => {
  const reports = []
  const options = { filter: { units: { $gt: 40 } }, onProgress: (it) => reports.push(it) }
  const count = await (await openParquet(orders)).count(options)
  assert.ok(reports.length > 1 && reports.at(-1).bytes > 0)
  assert.equal(reports.at(-1).rows, count)
})
