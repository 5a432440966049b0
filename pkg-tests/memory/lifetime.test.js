// When wasm instances, and the objects in them, are given up.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { beforeEach, test } from 'node:test'
import { collectGarbage } from '../support/collector.js'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { watchInstances } from '../support/instances.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { importEntry, wasmPath } from '../support/package.js'

const instances = watchInstances()
const { init, openParquet, readParquetSync } = await importEntry('marquetry')
const { orders } = await writeFiles('basics')
const { 'many-groups': manyGroups, 'large-pages': largePages } = await writeFiles('load')
const MIB = 2 ** 20

/** Takes the instance off the list, which would keep it alive. */
function watchMemory() {
  assert.equal(instances.length, 1)
  return new WeakRef(instances.pop().memory)
}

async function grow(file) {
  for await (const _ of file.batches()) break
}

beforeEach(async (t) => {
  instances.length = 0
  await init(readFileSync(wasmPath))
  t.mock.timers.enable({ apis: ['setTimeout'] })
})

test('a large instance goes once it is idle, and open files read on', async (t) => {
  const [idle, wide] = [await openParquet(orders), await openParquet(largePages)]
  const finished = idle.stream()
  await collect(finished)
  await grow(wide)
  const memory = watchMemory()
  assert.ok(memory.deref().buffer.byteLength > 90 * MIB)
  t.mock.timers.tick(1000)
  await collectGarbage()
  assert.equal(memory.deref(), undefined)
  await assertReadsAs(await idle.read(), orders)
  assert.equal(wide.columnChunks(0).length, 12)
  assert.equal(finished.locked, false)
  assert.ok(watchMemory().deref().buffer.byteLength < 16 * MIB)
})

test('a loop of large reads keeps its instance', async (t) => {
  for (let count = 0; count < 4; count++) {
    const file = await openParquet(largePages)
    await grow(file)
    file.close()
    t.mock.timers.tick(900)
    await collectGarbage()
  }
  assert.equal(instances.length, 1)
})

test('a paused read keeps a large instance until it ends', async (t) => {
  const batches = (await openParquet(orders)).batches({ batchSize: 1000 })
  const first = await batches.next()
  await grow(await openParquet(largePages))
  const memory = watchMemory()
  const idle = async () => {
    // The finalizers of the dropped files count as use.
    await collectGarbage()
    t.mock.timers.tick(1000)
    await collectGarbage()
  }
  await idle()
  const all = [first.value, ...(await collect(batches))]
  await idle()
  assert.equal(memory.deref(), undefined)
  await assertReadsAs(joinBatches(all), orders)
})

test('a small instance stays', async (t) => {
  readParquetSync(orders)
  const memory = watchMemory()
  t.mock.timers.tick(60_000)
  await collectGarbage()
  assert.ok(memory.deref())
})

test('5,000 files that are opened in a loop and never closed take little memory', async (t) => {
  // Turns of 25 opens, whatever the machine's speed.
  let now = performance.now()
  t.mock.method(performance, 'now', () => now++)
  for (let count = 0; count < 5000; count++) await openParquet(manyGroups)
  const size = instances[0].memory.buffer.byteLength / MIB
  t.diagnostic(`${Math.round(size)} MiB of wasm memory`)
  // Unless finalizers run, it takes over 2 GiB.
  assert.ok(size < 400)
})

test('no finalizer calls into an instance that has trapped', async () => {
  const kept = (await openParquet(orders)).batches({ batchSize: 10 })
  const dropped = [await openParquet(orders)]
  dropped.push(dropped[0].batches())
  await collectGarbage()
  instances[0].trapsAfter = 0
  assert.throws(() => readParquetSync(orders), parquetError('INTERNAL'))
  dropped.length = 0
  await collectGarbage()
  assert.equal(instances[0].trapsAfter, -1)
  await assert.rejects(kept.next(), parquetError('INTERNAL'))
})

test('a trap in a finalizer is no uncaught exception, and the next read works', async () => {
  await openParquet(orders)
  instances[0].trapsAfter = 0
  await collectGarbage()
  assert.equal(instances[0].trapsAfter, -1)
  await assertReadsAs(readParquetSync(orders), orders)
  assert.equal(instances.length, 2)
})
