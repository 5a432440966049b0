import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { runScript } from '../support/script.js'
import { serve } from '../support/server.js'
import { expectRows, writeTypes } from './python.js'

const entry = await importEntry('marquetry/rows')
const { iterateRows, readRows } = entry
const { openParquet } = await importEntry('marquetry')
const { orders, 'no-rows': noRows } = await writeFiles('basics')
const all = expectRows([orders]).get(orders)('date')

test('the entry exports four functions', () => {
  assert.deepEqual(Object.keys(entry), ['iterateColumns', 'iterateRows', 'readColumns', 'readRows'])
})

test('read options choose the rows and columns', async () => {
  const progress = []
  const rows = await readRows(readFileSync(orders), {
    columns: ['city', 'id'],
    filter: { units: { $gt: 40 } },
    rowGroups: [1, 2],
    offset: 3,
    limit: 200,
    onProgress: ({ rows }) => progress.push(rows),
  })
  const matches = all.slice(2000).filter(({ units }) => units > 40)
  assert.deepEqual(
    rows,
    matches.slice(3, 203).map(({ city, id }) => ({ city, id })),
  )
  assert.deepEqual(Object.keys(rows[0]), ['city', 'id'])
  assert.equal(progress.at(-1), 200)
})

test('no rows give an empty array', async () => {
  assert.deepEqual(await readRows(noRows), [])
  assert.deepEqual(await collect(iterateRows(orders, { filter: { id: -1 } })), [])
})

test('open options reach the request', async (t) => {
  const tokens = new Set()
  const server = await serve((request, response) => {
    tokens.add(request.headers['x-token'])
    response.end(readFileSync(orders))
  })
  t.after(() => server.close())
  const options = { requestInit: { headers: { 'x-token': 'mine' } }, limit: 2 }
  assert.deepEqual(await readRows(`${server.origin}/orders.parquet`, options), all.slice(0, 2))
  assert.deepEqual([...tokens], ['mine'])
})

test('wrong arguments are INVALID_OPTION', async () => {
  const file = await openParquet(orders)
  const cases = [
    [orders, { timestamps: 'bigint' }, /Did you mean "timestamp"/],
    [orders, { timestamp: 'text' }, /"date", "bigint"/],
    [orders, { columns: ['cty'] }, /Did you mean "city"/],
    [orders, { decimal: 'exact' }, /decimal/],
    [file, { retries: 1 }, /already open/],
    [file, { limits: { pageBytes: 1 } }, /already open/],
    [file, { limits: { depth: 0 } }, /limits\.depth/],
    [null, undefined, /null/],
  ]
  for (const [source, options, message] of cases) {
    const refusal = parquetError('INVALID_OPTION', message)
    await assert.rejects(readRows(source, options), refusal)
    await assert.rejects(iterateRows(source, options).next(), refusal)
  }
})

test('a file from marquetry/slim is read without the full module, and stays open', async () => {
  const script = `
    import { readRows } from 'marquetry/rows'
    import { openParquet } from 'marquetry/slim'
    const file = await openParquet(process.argv[1])
    for (const name of ['compile', 'instantiate', 'Module', 'Instance']) WebAssembly[name] = null
    await readRows(file)
    console.log((await readRows(file, { offset: 4999 }))[0].id)`
  assert.equal(String(await runScript(script, orders)), '4999n\n')
})

test('only the public interface of a file is used, and leaving a loop ends the read', async () => {
  const file = await openParquet(orders)
  let isEnded = false
  const { schema, metadata } = structuredClone({ schema: file.schema, metadata: file.metadata })
  async function* batches(options) {
    try {
      for await (const batch of file.batches(options)) yield structuredClone(batch)
    } finally {
      isEnded = true
    }
  }
  for await (const row of iterateRows({ schema, metadata, batches })) {
    assert.deepEqual(row, all[0])
    break
  }
  assert.ok(isEnded)
  assert.deepEqual(await readRows({ schema, metadata, batches }, { batchSize: 700 }), all)
})

test('a file from marquetry/worker gives the same rows', async () => {
  const file = await (await importEntry('marquetry/worker')).openParquet(orders, { workers: 2 })
  assert.deepEqual(await readRows(file, { batchSize: 700 }), all)
  assert.deepEqual(await readRows(file, { filter: { id: -1 } }), [])
})

test('a wrapper that drops the options of batches() is refused', async () => {
  const file = await openParquet(orders)
  const wrapper = { metadata: file.metadata, batches: () => file.batches() }
  await assert.rejects(readRows(wrapper), parquetError('INVALID_OPTION', /wrapper/))
})

test('calls of next() that overlap get the rows in order', async () => {
  const rows = iterateRows(orders, { limit: 7, batchSize: 2 })
  const results = await Promise.all(Array.from({ length: 9 }, () => rows.next()))
  assert.deepEqual(
    results.map(({ value }) => value),
    [...all.slice(0, 7), undefined, undefined],
  )
})

test("an abort rejects with the signal's reason, even within a batch", async () => {
  const controller = new AbortController()
  const { signal } = controller
  const rows = iterateRows(orders, { signal })
  await rows.next()
  controller.abort('enough')
  await assert.rejects(rows.next(), (reason) => reason === 'enough')
  assert.equal((await rows.next()).done, true)
  await assert.rejects(readRows(orders, { signal }), (reason) => reason === 'enough')
})

test('limits.outputBytes caps all the rows of readRows, but not of iterateRows', async () => {
  const files = writeTypes()
  const options = { limits: { outputBytes: 500_000 }, batchSize: 1000 }
  const lengths = { words: 20_000, 'long-entry': 300 }
  for (const [name, length] of Object.entries(lengths)) {
    const file = await openParquet(files[name])
    await assert.rejects(readRows(file, options), parquetError('LIMIT', /iterateRows/))
    assert.equal((await collect(iterateRows(file, options))).length, length)
  }
})
