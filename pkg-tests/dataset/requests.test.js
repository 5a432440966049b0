// Which files a read opens and fetches, how many at once, and what it holds.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { setTimeout } from 'node:timers/promises'
import { tableFromIPC } from 'apache-arrow'
import { parquetError } from '../support/errors.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { runScript } from '../support/script.js'
import { slowSource } from '../support/sources.js'
import { listPaths, root } from './support.js'

const { openDataset } = await importEntry('marquetry/dataset')

const ROWS = 10_000
const paths = listPaths('series')
const idsOf = (ipc, name = 'id') => Array.from(tableFromIPC(ipc).getChild(name), Number)
const withCounts = () => ({ numRows: ROWS })
const withBounds = (index) => ({
  bounds: { id: { min: index * ROWS, max: (index + 1) * ROWS - 1, nullCount: 0 } },
})

/** Twelve files in four parts. `touched()` gives the files that were opened, and those fetched beyond that. */
async function openSeries(describe = () => {}, options = {}) {
  const sources = paths.map(slowSource)
  const entries = sources.map((source, index) => ({
    source,
    path: paths[index],
    ...describe(index),
  }))
  const having = (count) =>
    [...sources.keys()].filter((index) => sources[index].ranges.length >= count)
  const touched = () => ({ opened: having(1), fetched: having(2) })
  return { dataset: await openDataset(entries, options), touched, sources }
}

test('a read opens only the files that it needs, and the first', async () => {
  const top = { orderBy: { column: 'id', descending: true }, limit: 2 }
  const all = [...paths.keys()]
  for (const [describe, options, ids, opened, fetched] of [
    [undefined, { limit: 0 }, [], [0], []],
    [undefined, { limit: 2 }, [0, 1], [0], [0]],
    [undefined, { offset: ROWS - 1, limit: 2 }, [9999, 10_000], [0, 1], [0, 1]],
    [undefined, { filter: { noise: { $gte: 0 } }, limit: 2 }, [0, 1], [0], [0]],
    [undefined, { filter: { part: 2, id: 70_000 } }, [70_000], [0, 6, 7, 8], [7]],
    [undefined, { filter: { part: 3 }, limit: 1 }, [90_000], [0, 9], [9]],
    [undefined, { take: [10_001, 1] }, [10_001, 1], [0, 1], [0, 1]],
    [undefined, top, [119_999, 119_998], all, [11]],
    [undefined, { orderBy: 'id', limit: 2 }, [0, 1], all, [0]],
    [
      undefined,
      { orderBy: [{ column: 'part', descending: true }], limit: 1 },
      [90_000],
      [0, 9],
      [9],
    ],
    [withCounts, { offset: 50_000, limit: 1 }, [50_000], [0, 5], [5]],
    [withCounts, { take: [110_000, 30_000] }, [110_000, 30_000], [0, 3, 11], [3, 11]],
    [
      withBounds,
      { filter: { id: { $in: [20_000, 99_999] } } },
      [20_000, 99_999],
      [0, 2, 9],
      [2, 9],
    ],
    [withBounds, { filter: { $or: [{ id: null }, { id: { $lt: 0 } }] } }, [], [0], []],
    [withBounds, { filter: { id: 20_000 }, pruning: false }, [20_000], all, all],
    [withBounds, top, [119_999, 119_998], [0, 11], [11]],
  ]) {
    const { dataset, touched } = await openSeries(describe)
    assert.deepEqual(idsOf(await dataset.read(options)), ids)
    assert.deepEqual(touched(), { opened, fetched }, JSON.stringify(options))
  }
})

test('count and rowNumber use the counts that were given, and footers are kept', async () => {
  const given = await openSeries((index) => ({ numRows: ROWS, deletedRows: index ? [] : [5, 5n] }))
  assert.equal(await given.dataset.count(), 12 * ROWS - 1)
  assert.equal(await given.dataset.count({ filter: { part: { $ne: 0 } } }), 9 * ROWS)
  const ipc = await given.dataset.read({ filter: { part: 3 }, limit: 1, rowNumber: 'n' })
  assert.deepEqual([idsOf(ipc), idsOf(ipc, 'n')], [[90_000], [89_999]])
  assert.deepEqual(given.touched().opened, [0, 9])

  const { dataset, sources } = await openSeries()
  const counts = await Promise.all([dataset.count(), dataset.count()])
  assert.deepEqual([...counts, await dataset.count({ filter: { id: -1 } })], [120_000, 120_000, 0])
  assert.deepEqual(
    sources.map(({ ranges }) => ranges.length),
    Array(12).fill(1),
  )
})

test("bounds allow for Delta Lake's short maxima, and for NaN", async () => {
  const count = async (name, bounds, v) => {
    const source = join(root, `types/${name}.parquet`)
    return (await openDataset([{ source, bounds: { v: bounds } }])).count({ filter: { v } })
  }
  assert.equal(await count('nanos', { max: new Date(0) }, { $gt: 0n }), 1)
  assert.equal(await count('fixed', { max: 'a' }, 'ab'), 1)
  assert.equal(await count('float64', { min: 5, max: 5 }, { $ne: 5 }), 1)
  assert.equal(await count('float64', { min: 5, max: 5 }, { $lt: 5 }), 0)
  await assert.rejects(count('int8', { min: 'a' }, 1), parquetError('INVALID_OPTION', /min of "v"/))
})

test('explain says which files are skipped, and why', async () => {
  const { dataset, touched } = await openSeries((index) => (index === 4 ? withBounds(4) : {}))
  const reasons = async (options) =>
    (await dataset.explain(options)).files.map((it) => it.prunedBy ?? it.candidateRows).slice(2, 7)
  const filter = { part: 1, id: 50_000 }
  assert.deepEqual(await reasons({ filter }), [
    'partition',
    'statistics',
    'bounds',
    ROWS,
    'partition',
  ])
  assert.deepEqual(touched(), { opened: [0, 3, 5], fetched: [] })
  const { rowGroups, ranges } = await dataset.explain({ filter, columns: ['id'] })
  assert.deepEqual(rowGroups, [
    { file: paths[3], index: 0, prunedBy: 'statistics', candidateRows: 0 },
    { file: paths[5], index: 0, candidateRows: ROWS },
  ])
  assert.deepEqual(
    ranges.map(({ file, start }) => [file, start]),
    [[paths[5], 4]],
  )
  assert.deepEqual(await reasons({ offset: 39_999, limit: 3 }), ['offset', 1, 2, 'limit', 'limit'])
  assert.deepEqual(await reasons({ take: [30_000] }), ['take', 1, 'take', 'take', 'take'])
  const drifting = await openDataset(join(root, 'drifting'))
  const { files } = await drifting.explain({ filter: { flag: true } })
  assert.deepEqual(
    files.slice(1, 4).map((it) => it.prunedBy),
    ['schema', 'empty', 'schema'],
  )
})

for (const workers of [undefined, 2]) {
  test(`concurrency holds for all files and reads together, with ${workers ?? 'no'} workers`, async () => {
    let [running, most] = [0, 0]
    const sources = paths.map((path) => {
      const bytes = readFileSync(path)
      const slice = async (start, end) => {
        most = Math.max(most, ++running)
        await setTimeout(2)
        running--
        return bytes.subarray(start, end)
      }
      return { byteLength: bytes.length, slice }
    })
    const dataset = await openDataset(sources, { concurrency: 5, workers })
    const reads = await Promise.all([dataset.read(), dataset.read({ columns: ['id'] })])
    for (const ipc of reads) assert.deepEqual(idsOf(ipc), [...Array(12 * ROWS).keys()])
    assert.equal(most, 5)
  })
}

test('an abort, and leaving a loop, cancel the requests under way', async () => {
  const signals = []
  const hanging = () => ({
    byteLength: 100,
    slice: (_start, _end, { signal }) => new Promise(() => signals.push(signal)),
  })
  const dataset = await openDataset([paths[0], hanging(), hanging()])
  for (const options of [{}, { orderBy: 'id' }, { take: [ROWS] }]) {
    for (const method of ['read', 'count', 'explain']) {
      const controller = new AbortController()
      const count = signals.length
      const pending = dataset[method]({ ...options, signal: controller.signal })
      for (let turn = 0; signals.length === count; turn++)
        await setTimeout(
          1,
          assert.ok(turn < 5000, `${method} of ${Object.keys(options)} made no request`),
        )
      controller.abort('stop')
      await assert.rejects(pending, (reason) => reason === 'stop')
      await setTimeout(1)
    }
  }
  for await (const _ of dataset.batches()) break
  await setTimeout(1)
  assert.ok(signals.every(({ aborted }) => aborted))
  const signal = AbortSignal.timeout(5)
  const keepAlive = setTimeout(50)
  await assert.rejects(openDataset([hanging()], { signal }), { name: 'TimeoutError' })
  await keepAlive
})

test('progress counts the rows and the traffic of all files', async () => {
  const { dataset, sources } = await openSeries(withCounts)
  const reports = []
  await dataset.read({ offset: 1, onProgress: (progress) => reports.push(progress) })
  const ranges = sources.flatMap((source) => source.ranges).slice(1)
  const bytes = ranges.reduce((sum, [start, end]) => sum + end - start, 0)
  assert.deepEqual(reports.at(-1), {
    rows: 119_999,
    totalRows: 119_999,
    bytes,
    requests: ranges.length,
  })
})

test('limits.outputBytes holds for results, sorts and added columns', async () => {
  const { dataset } = await openSeries(undefined, { limits: { outputBytes: 700_000 } })
  await assert.rejects(dataset.read(), parquetError('LIMIT', /result/))
  await assert.rejects(
    collect(dataset.batches({ orderBy: 'noise' })),
    parquetError('LIMIT', /keys of the sort/),
  )
  const take = Array.from({ length: 50_000 }, (_, at) => (at * 7919) % 120_000)
  await assert.rejects(collect(dataset.batches({ take })), parquetError('LIMIT', /in order/))
  assert.equal(idsOf(await dataset.read({ orderBy: 'noise', limit: 100 })).length, 100)
  const batches = await collect(dataset.batches({ fileName: 'file', limit: ROWS }))
  assert.ok(batches.length > 1 && batches.every((batch) => batch.at(-1).length < 700_000))
})

test('large footers are opened a few at a time, also after a small one', async () => {
  const bytes = readFileSync(join(root, 'types/int8.parquet'))
  // A reader ignores what follows the footer's last field.
  const padding = 2 * 2 ** 20
  const large = Buffer.concat([bytes.subarray(0, -8), Buffer.alloc(padding), bytes.subarray(-8)])
  large.writeUInt32LE(bytes.readUInt32LE(bytes.length - 8) + padding, large.length - 8)
  let [footers, files, most] = [0, 0, 0]
  const slice = async (start, end) => {
    if (end - start > padding / 2) most = Math.max(most, ++footers - files)
    return large.subarray(start, end)
  }
  const dataset = await openDataset([bytes, ...Array(60).fill({ byteLength: large.length, slice })])
  for await (const _ of dataset.batches()) files++
  assert.deepEqual([files, footers], [61, 60])
  assert.ok(most > 1 && most < 20, `${most} footers were ahead`)
})

test('a stream holds no more after 3,000 files than after 1,000', async () => {
  const script = `
    import { readFileSync } from 'node:fs'
    import { setFlagsFromString } from 'node:v8'
    import { runInNewContext } from 'node:vm'
    import { openDataset } from 'marquetry/dataset'
    setFlagsFromString('--expose-gc')
    const bytes = readFileSync(process.argv[1])
    const source = { byteLength: bytes.length, slice: async (start, end) => bytes.buffer.slice(bytes.byteOffset + start, bytes.byteOffset + end) }
    let files = 0
    for await (const _ of (await openDataset(Array(3100).fill(source))).batches({ filter: { v: -128 } })) {
      if (++files % 2000 !== 1000) continue
      for (const _ of [0, 1]) runInNewContext('gc')()
      const { heapUsed, external } = process.memoryUsage()
      console.log(heapUsed + external)
    }`
  const output = String(await runScript(script, join(root, 'types/int8.parquet')))
  const [early, late] = output.trim().split('\n').map(Number)
  assert.ok(late - early < 2e6, `It grew from ${early} to ${late} bytes.`)
})
