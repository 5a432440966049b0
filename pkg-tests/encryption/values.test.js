// Encrypted files give the values, and prune as much, as their plain twins do.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { describe, test } from 'node:test'
import { field } from '../damage/thrift.js'
import { hostInWaves, watchFetch } from '../remote/waves.js'
import { corpusFile, listCorpus, needsCorpus } from '../support/corpus.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { importCoreEntry, importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'
import { takeApart } from './anatomy.js'
import { assertIsApacheTable, BLOOM_KEYS, takeBloomFileApart } from './apache.js'
import { APACHE_KEYS, describeApacheKeys, matrix, paths, toDecryption, written } from './files.js'

// On the core module, a call into a side module that has not been loaded would trap.
const { openParquet, readParquet } = await importCoreEntry('marquetry')
const { readRows } = await importEntry('marquetry/rows')
const worker = await importCoreEntry('marquetry/worker')

const range = (start, end) => Array.from({ length: end - start }, (_, index) => start + index)

/** Options, and the rows that they give by the formulas of writers/encrypted.py. */
const QUERIES = [
  [{ filter: { id: 2345 } }, [2345]],
  [{ filter: { id: { $gte: 1400, $lt: 2700 } }, offset: 10 }, range(1410, 2700)],
  [{ filter: { city: 'city-3' } }, []],
  [{ filter: { open: true, id: { $gt: 3990 } } }, [3993, 3996, 3999]],
  [{ offset: 1990, limit: 20 }, range(1990, 2010)],
  [{ take: [3999, 7, 1800, 7] }, [3999, 7, 1800, 7]],
  [{ orderBy: { column: 'late', descending: true }, limit: 3 }, [3999, 3998, 3997]],
]

describe("Apache's files", needsCorpus, () => {
  const names = listCorpus('.parquet.encrypted')
  test('are 13', () => assert.equal(names.length, 13))
  for (const name of names) {
    test(name, async () => {
      const decryption = toDecryption(describeApacheKeys(name))
      await assertIsApacheTable(await readParquet(corpusFile(name), { decryption }), name)
    })
  }

  for (const hasLength of [true, false]) {
    test(`a Bloom filter ${hasLength ? 'with' : 'without'} its length prunes`, async () => {
      const anatomy = takeBloomFileApart()
      const [chunk] = anatomy.chunks
      if (!hasLength) assert.ok(chunk.metadata.value.delete(15))
      anatomy.sealMetadata(chunk)
      const file = await openParquet(anatomy.toBytes(), { decryption: BLOOM_KEYS })
      const { rowGroups } = await file.explain({ filter: { double_field: 3.25 } })
      assert.equal(rowGroups[0].prunedBy, 'bloomFilter')
      for (const row of range(1, 40))
        assert.equal(await file.count({ filter: { double_field: row * 50 + 0.5 } }), 1)
    })
  }
})

for (const [number, { name, path, plain, decryption, scheme }] of matrix.entries()) {
  const { algorithm, isSigned, bits, columns, options } = scheme
  const traits = [algorithm, bits, isSigned && 'signed', columns && 'column keys']
  test(`${name}: ${[...traits.filter(Boolean), JSON.stringify(options)].join(', ')}`, async () => {
    await assertReadsAs(await readParquet(path, { decryption }), paths.table)
    const file = await openParquet(number % 3 ? slowSource(path) : path, { decryption })
    const twin = await openParquet(plain)
    await assertReadsAs(joinBatches(await collect(file.batches({ batchSize: 333 }))), paths.table)
    for (const [query, rows] of QUERIES) {
      await assertReadsAs(await file.read(query), paths.table, { rows })
      assert.deepEqual((await file.explain(query)).rowGroups, (await twin.explain(query)).rowGroups)
    }
    assert.equal(await file.count({ filter: { 'user.name': 'name-1' } }), 79)
    const describe = ({ offset, compressedSize, uncompressedSize, ...rest }) => rest
    assert.deepEqual(file.columnChunks(0).map(describe), twin.columnChunks(0).map(describe))
    assert.deepEqual(file.schema, twin.schema)
  })
}

test('the matrix has pruning by page indexes and by dictionaries', async () => {
  const found = new Set()
  for (const { path, decryption } of matrix) {
    const file = await openParquet(path, { decryption })
    for (const filter of [{ id: 2345 }, { city: 'city-3' }]) {
      for (const { prunedBy, candidateRows } of (await file.explain({ filter })).rowGroups)
        found.add(prunedBy ?? (candidateRows <= 400 && 'pages'))
    }
  }
  for (const reason of ['statistics', 'dictionary', 'pages']) assert.ok(found.has(reason), reason)
})

test('rows, and workers that learn of more keys from read to read', async () => {
  for (const { path, decryption } of [matrix[3], matrix[6], matrix[11]]) {
    const { footerKey, columnKeys } = decryption
    const options = { decryption: { footerKey, getKey: (_, path) => columnKeys[path] }, workers: 2 }
    const file = await worker.openParquet(path, options)
    for (const columns of [['open'], ['id'], ['word', 'id']])
      await assertReadsAs(await file.read({ columns }), paths.table, { columns })
    for (const [query, rows] of QUERIES)
      await assertReadsAs(await file.read(query), paths.table, { rows })
    file.close()
    const rows = await readRows(path, { decryption, columns: ['id', 'late'], offset: 3998 })
    assert.deepEqual(rows, [
      { id: 3998n, late: 999.5 },
      { id: 3999n, late: 999.75 },
    ])
  }
})

test("a dataset's files each have their own keys", async () => {
  const { openDataset } = await importEntry('marquetry/dataset')
  const files = [written.columns, written.signed, written.twice]
  const { getKey } = toDecryption({ keys: new Proxy({}, { get: () => APACHE_KEYS.kf }) })
  for (const workers of [undefined, 2]) {
    const sources = files.map(({ path }) => path)
    const dataset = await openDataset(sources, { decryption: { getKey }, workers })
    const options = { columns: ['id'], filter: { late: { $gt: 29.5 } } }
    assert.deepEqual(await readRows(dataset, options), Array(3).fill({ id: 119n }))
    dataset.close()
  }
})

for (const name of ['long', 'long-indexed']) {
  test(`${name}: pages keep their ordinals after a jump`, async () => {
    const { path, plain, decryption } = written[name]
    const file = await openParquet(path, { decryption })
    // The later reads start from pages that the first has passed.
    for (const take of [[59_999], [52_000], [30_100, 30_300, 55_000], [0, 51_199, 51_200]])
      await assertReadsAs(await file.read({ take }), plain, { rows: take })
    await assertReadsAs(await file.read(), plain)
  })
}

test('modules are decrypted once each, and several at a time', async (context) => {
  const { path, decryption } = written.long
  const { decrypt } = crypto.subtle
  const calls = { all: 0, open: 0, most: 0 }
  context.mock.method(crypto.subtle, 'decrypt', function (...args) {
    calls.all++
    calls.most = Math.max(calls.most, ++calls.open)
    return decrypt.apply(this, args).finally(() => calls.open--)
  })
  await readParquet(path, { decryption })
  assert.equal(calls.all, 1 + takeApart(written.long).modules().length)
  assert.ok(calls.most >= 16, `${calls.most} at a time`)

  calls.all = 0
  await readParquet(written['long-indexed'].path, {
    decryption: written['long-indexed'].decryption,
    columns: ['id'],
    take: [31_000],
  })
  assert.equal(calls.all, 4, 'the footer, the offset index, a header and a body')
})

test("v2 pages read with plain levels before their module, as parquet-java's are", async () => {
  const anatomy = takeApart(written.uniform)
  const modules = anatomy.modules()
  let levelBytes = 0
  for (const [at, body] of modules.entries()) {
    if (body.type !== 2) continue
    const header = field(anatomy.parse(modules[at - 1]), 8)
    const length = Number(field(header, 5).value + field(header, 6).value)
    const plaintext = anatomy.open(body)
    const parts = [plaintext.subarray(0, length), anatomy.seal(body, plaintext.subarray(length))]
    anatomy.bytes.set(Buffer.concat(parts), body.start)
    levelBytes += length
  }
  assert.ok(levelBytes > 0)
  const { plain, decryption } = written.uniform
  await assertReadsAs(await readParquet(anatomy.bytes, { decryption }), plain)
  const take = [45, 119]
  await assertReadsAs(await readParquet(anatomy.bytes, { decryption, take }), plain, { rows: take })
})

test('a look-up over HTTP takes no more round trips than in the plain file', async () => {
  const { path, plain, decryption } = written['long-indexed']
  async function measure(path, decryption) {
    const { fetch, settle } = watchFetch()
    const server = await hostInWaves(readFileSync(path), settle)
    const ipc = await readParquet(server.url, { fetch, decryption, filter: { id: 31_000 } })
    server.close()
    await assertReadsAs(ipc, plain, { rows: [31_000] })
    return { trips: server.waves.length, bytes: server.sent() }
  }
  const [ours, twin] = [await measure(path, decryption), await measure(plain)]
  assert.ok(ours.trips <= twin.trips, `${ours.trips} against ${twin.trips}`)
  assert.ok(ours.bytes <= 1.05 * twin.bytes, `${ours.bytes} against ${twin.bytes}`)
})
