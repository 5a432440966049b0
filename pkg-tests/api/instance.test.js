// The life of the wasm instance: its memory, and what follows a trap.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { watchInstances } from '../support/instances.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'

const instances = watchInstances()
const { openParquet, readParquet, readParquetSync } = await importEntry('marquetry')
const { orders, large } = await writeFiles('basics')

const internal = parquetError('INTERNAL', /unreachable/)

test('no output is a view of wasm memory', async () => {
  const file = await openParquet(orders)
  const options = { dictionary: true }
  const outputs = [
    await file.read(options),
    await collect(file.batches(options)),
    await collect(file.stream(options)),
  ]
  const { buffer } = instances.at(-1).memory
  assert.ok(outputs.flat(2).every((bytes) => bytes.buffer !== buffer))
})

test('reads that finish, fail or are left early give their memory back', async () => {
  const round = async () => {
    const file = await openParquet(large)
    for await (const _ of file.batches()) break
    for await (const _ of file.stream()) break
    const controller = new AbortController()
    const options = { signal: controller.signal, onProgress: () => controller.abort() }
    await assert.rejects(file.read(options), { name: 'AbortError' })
    await file.read({ columns: ['a'] })
    file.close()
  }
  const size = () => instances.at(-1).memory.buffer.byteLength
  for (let count = 0; count < 3; count++) await round()
  const settled = size()
  for (let count = 0; count < 30; count++) await round()
  // One leaked scan a round would hold megabytes each time.
  assert.ok(size() < 2 * settled, `Memory grew from ${settled} to ${size()} bytes.`)
})

test('a trap is INTERNAL, fails the reads in flight, and leaves open files usable', async () => {
  const file = await openParquet(slowSource(orders))
  const paused = file.batches({ batchSize: 10 })
  await paused.next()
  // A small file is all in the cache after its open, and a read of it would not wait.
  const waiting = (await openParquet(slowSource(large))).read()
  const before = instances.length

  instances.at(-1).trapsAfter = 0
  assert.throws(
    () => readParquetSync(orders),
    (error) => internal(error) && error.cause instanceof WebAssembly.RuntimeError,
  )
  await assert.rejects(waiting, internal)
  await assert.rejects(paused.next(), internal)

  await assertReadsAs(await file.read(), orders)
  assert.equal(file.columnChunks(0).length, 8)
  assert.equal(file.metadata.rowGroups.length, 3)
  await assertReadsAs(readParquetSync(orders), orders)
  assert.equal(instances.length, before + 1)
  assert.equal(instances.at(-2).trapsAfter, -1, 'The dead instance was called again.')
})

test('wherever a read traps, the next one works', async () => {
  const options = { columns: ['city'], dictionary: true }
  await readParquet(orders, options)
  let failures = 0
  for (let calls = 0; ; calls++) {
    const instance = instances.at(-1)
    instance.trapsAfter = calls
    // A trap while freeing comes after the result is whole.
    await readParquet(orders, options).then(
      (ipc) => assertReadsAs(ipc, orders, options),
      (error) => internal(error) && failures++,
    )
    const trapped = instance.trapsAfter < 0
    instance.trapsAfter = Number.POSITIVE_INFINITY
    await assertReadsAs(await readParquet(orders, options), orders, options)
    if (!trapped) break
  }
  assert.ok(failures > 10)
})
