// What is particular to columns. forms.test.js has their values.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { expectRows, writeQueries, writeTypes } from './python.js'

const { iterateColumns, readColumns, readRows } = await importEntry('marquetry/rows')
const { openParquet } = await importEntry('marquetry')
const { orders } = await writeFiles('basics')
const files = writeTypes()
const paths = [orders, files.everything, files.fallback, files.names]
const expected = expectRows(paths)

function assertHolds({ numRows, columns }, rows) {
  assert.deepEqual([numRows, Object.keys(columns)], [rows.length, Object.keys(rows[0])])
  for (const [name, values] of Object.entries(columns)) {
    assert.deepEqual(
      [...values],
      rows.map((row) => row[name]),
    )
    if (!Array.isArray(values)) assert.equal(values.buffer.byteLength, values.byteLength)
  }
}

test('columns are those of pyarrow, whatever the batches and dictionaries', async () => {
  for (const path of paths) {
    for (const options of [{}, { dictionary: false }, { batchSize: 33 }])
      assertHolds(await readColumns(path, options), expected.get(path)('date'))
  }
})

test('a filter gives columns of just its rows', async () => {
  const found = await readColumns(orders, { filter: { units: { $gt: 40 } }, batchSize: 50 })
  assertHolds(
    found,
    expected
      .get(orders)('date')
      .filter(({ units }) => units > 40),
  )
})

test('no rows give empty columns, and no columns a count', async () => {
  const options = { columns: ['id', 'city'], filter: { id: -1 } }
  const columns = { id: new BigInt64Array(), city: [] }
  assert.deepEqual(await readColumns(orders, options), { numRows: 0, columns })
  assert.deepEqual(await collect(iterateColumns(orders, options)), [])
  assert.deepEqual(await readColumns(orders, { columns: [] }), { numRows: 5000, columns: {} })
})

test('a repeated name gets a suffix, and cells share no object', async () => {
  const { columns } = await readColumns(files.repeats)
  assert.deepEqual(Object.keys(columns), ['a', 'a_2', 'a_1', 'a_3'])
  const shared = await readColumns(files.shared, { dictionary: ['bytes', 'json', 'at'] })
  for (const [first, second] of Object.values(shared.columns)) assert.notEqual(first, second)
})

test('bytes that are UTF-8 only together are no strings', async () => {
  const { split } = writeQueries({
    split: String.raw`SELECT * FROM (VALUES ('a\xC3'::BLOB), (''::BLOB), ('\xA9b'::BLOB)) t(b)`,
  })
  const options = { binaryAsString: true }
  await assert.rejects(readColumns(split, options), parquetError('OUT_OF_RANGE', /UTF-8/))
  const { columns } = await readColumns(split, { ...options, invalidUtf8: 'replace' })
  assert.deepEqual(columns.b, ['a\ufffd', '', '\ufffdb'])
})

test('text of any length and script is split where it was joined', async () => {
  const { text } = writeQueries({
    text: `SELECT repeat('é😀' || i, i % 40) AS wide, 'é' || if(i % 700 = 0, chr(0), '') || i AS zeros,
      repeat('a', if(i = 9, 70000, 3)) || if(i > 1500, '漢', '') AS late FROM range(2000) t(i)`,
  })
  assertHolds(await readColumns(text), expectRows([text]).get(text)('date'))
})

test('limits.outputBytes caps all of readColumns, and one batch of iterateColumns', async () => {
  const file = await openParquet(files.words)
  const options = { limits: { outputBytes: 100_000 }, batchSize: 1000 }
  await assert.rejects(readColumns(file, options), parquetError('LIMIT', /iterateColumns/))
  assert.equal((await collect(iterateColumns(file, options))).length, 20)
})

/** A wrapper of a file that changes each batch, and is always one batch ahead. */
function wrap(file, change) {
  async function* batches(options) {
    let last
    for await (const batch of file.batches(options)) {
      if (last) yield change(last)
      last = batch
    }
    yield change(last)
  }
  return { schema: file.schema, metadata: file.metadata, batches }
}

test('a wrapper that reads ahead is given no reused memory', async () => {
  const file = wrap(await openParquet(orders), (batch) => batch)
  assert.deepEqual(await readRows(file), expected.get(orders)('date'))
})

test('a huge row count is not believed', async () => {
  const exaggerate = (batch) => Object.assign(batch, { fractionDone: 1e-12 })
  const file = wrap(await openParquet(orders), exaggerate)
  const limits = { outputBytes: Number.POSITIVE_INFINITY }
  assertHolds(await readColumns(file, { limits }), expected.get(orders)('date'))
})
