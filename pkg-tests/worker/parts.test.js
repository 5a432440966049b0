// Reads that are split into parts give what pyarrow reads, and cost little more than one scan.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { setImmediate } from 'node:timers/promises'
import { tableFromIPC } from 'apache-arrow'
import { Random } from '../damage/random.js'
import { parquetError } from '../support/errors.js'
import { writeFiles, writeTallTrips } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'
import { watchWorkers } from './threads.js'

const started = watchWorkers()
const main = await importEntry('marquetry')
const { openParquet } = await importEntry('marquetry/worker')
const files = await writeFiles('parts')
const ids = Array.from({ length: 48_000 }, (_, id) => id)
const scoreOf = (id) => (id * 7919) % 1000
const FILTERS = [
  [{ score: { $lt: 3 } }, (id) => scoreOf(id) < 3],
  [{ score: { $gte: 400 } }, (id) => scoreOf(id) >= 400],
  [{ id: { $gt: 17_000 }, flag: true }, (id) => id > 17_000 && id % 3 === 0 && id % 11 !== 0],
  [{ id: { $in: [5, 30_001, 47_999] } }, (id) => [5, 30_001, 47_999].includes(id)],
]

const tally = (side, type) =>
  started.map((worker) => worker[side].filter((it) => (it.type ?? it) === type).length)
const total = (side, type) => tally(side, type).reduce((sum, count) => sum + count, 0)
const fetchedBytes = ({ ranges }) => ranges.reduce((sum, [start, end]) => sum + end - start, 0)

/** How many workers were given a job during `work`. */
async function countWorkers(work) {
  const before = tally('sent', 'start')
  await work()
  return tally('sent', 'start').filter((count, at) => count > (before[at] ?? 0)).length
}

async function allJobsEnded() {
  while (total('received', 'end') < total('sent', 'start')) await setImmediate()
}

/** The entries of every dictionary, in their order. */
function listDictionaries(ipc) {
  const visit = (data) => (data.dictionary ? [[...data.dictionary]] : data.children.flatMap(visit))
  return visit(tableFromIPC(ipc).batches[0].data)
}

for (const [name, path] of Object.entries(files)) {
  test(`seeded reads of ${name}`, async () => {
    const reference = await main.openParquet(path)
    let split = 0
    for (let seed = 0; seed < 12; seed++) {
      const random = new Random(`${name} ${seed}`)
      const sometimes = (odds, make) => (random.below(odds) === 0 ? make() : undefined)
      const isFiltered = name === 'twelve' ? seed % 4 > 0 : seed === 11
      const [filter, matches] = isFiltered ? random.pick(FILTERS) : [undefined, () => true]
      const found = ids.filter(matches)
      const offset = sometimes(2, () => random.below(Math.ceil(found.length / 3))) ?? 0
      const limit = sometimes(2, () => Math.ceil(found.length / 2) + random.below(found.length))
      const options = {
        offset,
        limit,
        batchSize: random.pick([997, 4096, 10_000]),
        dictionary: random.pick([undefined, true, true, ['flag', 'score', 'user', 'word']]),
      }
      const read = { ...options, filter }
      const source = random.pick([path, readFileSync(path), slowSource(path)])
      const file = await openParquet(source, { workers: 2 + random.below(2) })
      let ipc
      const workers = await countWorkers(async () => {
        ipc = seed % 3 ? await file.read(read) : joinBatches(await collect(file.batches(read)))
      })
      if (workers > 1) split++
      const rows = found.slice(offset, offset + (limit ?? found.length))
      await assertReadsAs(ipc, path, { dictionary: options.dictionary, rows }).catch((cause) =>
        assert.fail(`Seed ${seed}: ${cause.message.slice(0, 400)}`),
      )
      if (seed % 3)
        assert.deepEqual(listDictionaries(ipc), listDictionaries(await reference.read(read)))
      file.close()
    }
    assert.ok(split >= 8, `Only ${split} reads had several workers.`)
  })
}

test('a merged dictionary keeps the stored order, and comes once', async () => {
  const file = await openParquet(files.twelve, { workers: 2 })
  const options = { columns: ['level'], filter: { score: 7 }, offset: 3, limit: 20 }
  assert.deepEqual(listDictionaries(await file.read(options)), [
    ['none', 'low', 'middle', 'high', 'top'],
  ])
  const whole = { dictionary: true }
  const expected = await main.readParquet(files.twelve, whole)
  assert.ok(Buffer.from(await file.read(whole)).equals(expected))
})

test('a merged dictionary is held to limits.outputBytes', async () => {
  const file = await openParquet(files.twelve, { workers: 2, limits: { outputBytes: 250_000 } })
  await assert.rejects(file.read({ columns: ['word'], dictionary: true }), parquetError('LIMIT'))
})

test('no byte of one large row group is fetched twice', async () => {
  const { once } = await writeTallTrips()
  const source = slowSource(once)
  const file = await openParquet(source, { workers: 2 })
  assert.ok(source.byteLength > 20 * 2 ** 20, 'It must not fit the cache.')
  let rows = 0
  const workers = await countWorkers(async () => {
    for await (const batch of file.batches({ reuseBuffers: true }))
      rows += tableFromIPC(batch).numRows
  })
  assert.deepEqual([rows, workers], [1_000_000, 2])
  assert.ok(fetchedBytes(source) <= source.byteLength, `${fetchedBytes(source)} bytes`)
})

for (const options of [
  { filter: { score: 7 }, limit: 2 },
  { filter: { score: 7 }, limit: 18 },
  { filter: { score: 7 }, offset: 25, limit: 2 },
  { filter: { id: { $gt: 21_000 } }, limit: 10 },
]) {
  test(`${JSON.stringify(options)} fetches little more than one thread`, async () => {
    const [ours, theirs] = [slowSource(files.twelve), slowSource(files.twelve)]
    await (await openParquet(ours, { workers: 3 })).read(options)
    await main.readParquet(theirs, options)
    const [found, expected] = [fetchedBytes(ours), fetchedBytes(theirs)]
    assert.ok(expected < 0.7 * theirs.byteLength)
    assert.ok(found < 1.1 * expected, `${found} bytes, and ${expected} for one thread`)
  })
}

/** The ids that arrive before the read fails, and its error. */
async function readUntilFailure(file, options) {
  const found = []
  try {
    for await (const batch of file.batches(options))
      found.push(...Array.from(tableFromIPC(batch).getChild('id'), Number))
  } catch (error) {
    return { found, error }
  }
  return { found }
}

test('damage in a middle part fails the read in its turn, unless the limit comes first', async () => {
  const { offset } = (await main.openParquet(files.twelve)).columnChunks(6)[1]
  const damaged = readFileSync(files.twelve).fill(255, offset, offset + 64)
  const file = await openParquet(damaged, { workers: 3 })
  const options = { columns: ['id'], filter: { score: { $lt: 500 } }, offset: 10 }
  const before = ids.filter((id) => id < 24_000 && scoreOf(id) < 500).slice(10)
  const { found, error } = await readUntilFailure(file, { ...options, limit: 20_000 })
  assert.deepEqual([error.code, error.rowGroup, found], ['CORRUPT', 6, before])
  assert.deepEqual(await readUntilFailure(file, { ...options, limit: before.length }), {
    found: before,
  })
  await assert.rejects(
    file.read({ dictionary: true }),
    parquetError('CORRUPT', /./, { rowGroup: 6 }),
  )
})

for (const name of ['one-indexed', 'one-unindexed']) {
  test(`damage in the middle of ${name} gives the main entry's rows and error`, async () => {
    const { offset, compressedSize } = (await main.openParquet(files[name])).columnChunks(0)[4]
    const middle = offset + Math.floor(compressedSize / 2)
    const damaged = readFileSync(files[name]).fill(255, middle, middle + 30_000)
    const options = { batchSize: 1000 }
    const expected = await readUntilFailure(await main.openParquet(damaged), options)
    const file = await openParquet(damaged, { workers: 3 })
    const { found, error } = await readUntilFailure(file, options)
    assert.ok(found.length > 16_000 && found.length < 32_000)
    assert.deepEqual(found, ids.slice(0, expected.found.length))
    assert.deepEqual([error.code, error.column], ['CORRUPT', 'word'])
  })
}

test('an abort at any request ends every job', { timeout: 60_000 }, async () => {
  for (const [name, options] of [
    ['twelve', { filter: { score: 7 }, offset: 30, limit: 12, dictionary: true }],
    ['one-unindexed', { dictionary: true }],
  ]) {
    for (let requests = 1, isAborted = true; isAborted; requests *= 2) {
      const [source, controller] = [slowSource(files[name]), new AbortController()]
      const file = await openParquet(source, { workers: 3 })
      const { slice, ranges } = source
      ranges.length = 0
      source.slice = (start, end) => {
        if (ranges.length + 1 === requests) controller.abort(new Error('enough'))
        return slice.call(source, start, end)
      }
      const outcome = await file.read({ ...options, signal: controller.signal }).catch((it) => it)
      isAborted = controller.signal.aborted
      assert.ok(isAborted ? outcome === controller.signal.reason : requests > 1)
      await allJobsEnded()
    }
  }
})

test('with reuseBuffers, a batch stays until the next, and its memory goes back', async () => {
  const path = files['one-indexed']
  const file = await openParquet(path, { workers: 2 })
  const messages = []
  let last
  for await (const batch of file.batches({ reuseBuffers: true, batchSize: 4000 })) {
    assert.equal(last?.length ?? 0, 0)
    last = batch.at(-1)
    await setImmediate()
    messages.push(...batch.slice(messages.length > 0 ? 1 : 0).map((message) => message.slice()))
    // The user may take one for good.
    if (messages.length % 3 === 0) structuredClone(last, { transfer: [last.buffer] })
  }
  await assertReadsAs(messages, path)
})

test('a worker uses such a buffer again, but not for a read that did not ask', async () => {
  const file = await openParquet(files.twelve, { workers: 1 })
  let isMarked = false
  // The worker may have other buffers of the same size, which it takes in turn.
  for (let reads = 0; !isMarked; reads++) {
    assert.ok(reads < 100)
    for await (const batch of file.batches({ reuseBuffers: true, limit: 1234 })) {
      const rest = new Uint8Array(batch.at(-1).buffer, batch.at(-1).length)
      isMarked = rest.length > 0 && rest.every((byte) => byte === 171)
      rest.fill(171)
    }
  }
  const [own] = await collect(file.batches({ limit: 1000 }))
  assert.equal(own.at(-1).buffer.byteLength, own.at(-1).length)
})

test('read() hands back each batch that it has copied', async () => {
  const before = total('sent', 'spare')
  await (await openParquet(files.twelve, { workers: 2 })).read()
  assert.equal(total('sent', 'spare') - before, 12)
})
