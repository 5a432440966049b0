import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tableFromIPC } from 'apache-arrow'
import { quirk, writeFiles } from '../support/files.js'
import { listMessages } from '../support/messages.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { importEntry } from '../support/package.js'

const { openParquet, readParquet } = await importEntry('marquetry')
const files = await writeFiles('basics')
const { dictionaries, fallback } = files

const listDictionaries = (ipc) => listMessages(ipc).filter(({ kind }) => kind === 'dictionary')

for (const dictionary of [undefined, false, true, [], ['bytes'], ['nothing', 'word']]) {
  test(`dictionary: ${JSON.stringify(dictionary)} encodes exactly those columns`, async () => {
    const options = { dictionary }
    await assertReadsAs(await readParquet(dictionaries, options), dictionaries, options)
  })
}

test('a column of any type is a dictionary when it is named', async () => {
  const file = await openParquet(files.orders)
  const options = { dictionary: file.schema.map(({ name }) => name), batchSize: 700 }
  await assertReadsAs(await file.read(options), files.orders, options)
  await assertReadsAs(await collect(file.stream(options)), files.orders, options)
})

test('the batches of a row group share their dictionaries', async () => {
  const options = { columns: ['word', 'bytes'], dictionary: true, batchSize: 250 }
  const batches = await collect((await openParquet(dictionaries)).batches(options))
  assert.equal(batches.length, 12)
  for (const [index, batch] of batches.entries()) {
    const kinds = batch.map((message) => listMessages(message)[0].kind)
    assert.deepEqual(kinds, ['schema', 'dictionary', 'dictionary', 'batch'])
    const first = batches[index - (index % 4)]
    for (const position of [0, 1, 2]) assert.ok(batch[position] === first[position])
  }
  assert.equal(new Set(batches.map((batch) => batch[1])).size, 3)
  await assertReadsAs(joinBatches(batches), dictionaries, options)
})

test('stream() replaces a dictionary once per row group, without deltas', async () => {
  const options = { columns: ['word'], dictionary: true, batchSize: 250 }
  const chunks = await collect((await openParquet(dictionaries)).stream(options))
  const found = listDictionaries(chunks).map(({ rows, isDelta }) => [rows, isDelta])
  assert.deepEqual(found, Array(3).fill([50, false]))
  await assertReadsAs(chunks, dictionaries, options)
})

const MERGED = {
  'overlapping dictionaries': [dictionaries, 100],
  'PLAIN pages': [files['plain-strings'], 100],
  'a fallback to PLAIN': [fallback, 1500],
}
for (const [name, [path, distinct]] of Object.entries(MERGED)) {
  test(`read() makes one dictionary of distinct entries from ${name}`, async () => {
    const options = { columns: ['word'], dictionary: true, batchSize: 300 }
    const ipc = await readParquet(path, options)
    assert.equal(listDictionaries(ipc).length, 1)
    const entries = [...tableFromIPC(ipc).getChild('word').data[0].dictionary]
    const words = Array.from({ length: distinct }, (_, index) => `word-${index}`)
    assert.deepEqual(entries.sort(), words.sort())
    await assertReadsAs(ipc, path, options)
  })
}

for (const [name, path] of Object.entries({ fallback, quirk: quirk('dictionary-fallback') })) {
  test(`batches stay dictionaries across a fallback to PLAIN (${name})`, async () => {
    const file = await openParquet(path)
    for (const batchSize of [1, 64, 333, 65_536]) {
      const options = { dictionary: true, batchSize }
      await assertReadsAs(joinBatches(await collect(file.batches(options))), path, options)
      await assertReadsAs(await collect(file.stream(options)), path, options)
    }
    const batches = await collect(file.batches({ dictionary: true, batchSize: 64 }))
    const replacements = new Set(batches.map((batch) => batch[1])).size
    assert.ok(replacements > file.metadata.rowGroups.length, 'The file has no fallback.')
  })
}

test('a column of nulls still has a dictionary', async () => {
  const file = await openParquet(dictionaries)
  const options = { columns: ['nothing'], dictionary: true }
  for (const ipc of [await file.read(options), ...(await collect(file.batches(options)))]) {
    assert.equal(listDictionaries(ipc).length, 1)
  }
})
