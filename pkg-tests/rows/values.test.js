import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { describe, test } from 'node:test'
import { deserialize } from 'node:v8'
import { corpusFile, listCorpus, needsCorpus } from '../support/corpus.js'
import { parquetError } from '../support/errors.js'
import { collect } from '../support/outputs.js'
import { consumerFolder, importEntry } from '../support/package.js'
import { expectRows, writeTypes } from './python.js'

const { iterateRows, readRows } = await importEntry('marquetry/rows')
const { openParquet } = await importEntry('marquetry')
const files = writeTypes()
const ORDINARY = [
  'everything',
  'fallback',
  'halves',
  'small',
  'instants',
  'maps',
  'names',
  'masked',
]
const expected = expectRows([...ORDINARY, 'beyond'].map((name) => files[name]))

/** Row by row, because a difference between two long arrays takes minutes to print. */
function assertRows(found, wanted) {
  assert.equal(found.length, wanted.length)
  for (const [index, row] of wanted.entries()) assert.deepEqual(found[index], row)
}

for (const name of ORDINARY) {
  test(`${name} reads as in pyarrow`, async () => {
    const path = files[name]
    assertRows(await readRows(path), expected.get(path)('date'))
    const options = { timestamp: 'bigint', batchSize: 97 }
    assertRows(await collect(iterateRows(path, options)), expected.get(path)('bigint'))
  })
}

test('the option `dictionary` changes no value', async () => {
  const file = await openParquet(files.everything)
  const wanted = expected.get(files.everything)('date')
  for (const dictionary of [false, file.schema.map(({ name }) => name)]) {
    assertRows(await readRows(file, { dictionary }), wanted)
  }
})

test('rows are the same where code cannot be compiled from strings', () => {
  const paths = [files.everything, files.names]
  const source = `
    import { serialize } from 'node:v8'
    import { readRows } from 'marquetry/rows'
    const paths = ${JSON.stringify(paths)}
    process.stdout.write(serialize(await Promise.all(paths.map((path) => readRows(path)))))`
  const flags = ['--disallow-code-generation-from-strings', '--input-type=module', '--eval', source]
  const output = execFileSync(process.execPath, flags, { cwd: consumerFolder, maxBuffer: 2 ** 28 })
  for (const [at, rows] of deserialize(output).entries()) {
    assertRows(rows, expected.get(paths[at])('date'))
  }
})

test('a time beyond the range of Date is OUT_OF_RANGE, and reads as a bigint', async () => {
  for (const column of ['ms', 'us', 'day']) {
    const refusal = parquetError('OUT_OF_RANGE', /timestamp: 'bigint'/, { column })
    await assert.rejects(readRows(files.beyond, { columns: [column] }), refusal)
  }
  const rows = await readRows(files.beyond, { timestamp: 'bigint' })
  assert.deepEqual(rows, expected.get(files.beyond)('bigint'))
})

test('a repeated name gets a suffix, and each namesake keeps its own type', async () => {
  const row = { a: '{}', a_2: { n: 1 }, a_1: 3, a_3: { b: 4, b_1: 5 } }
  assert.deepEqual(await readRows(files.repeats), [row])
  assert.deepEqual(await readRows(files.namesakes, { columns: ['s.y', 's.x'] }), [
    { s: { y: { n: 1 } }, s_1: { x: '{}' } },
  ])
})

test('rows of no columns are empty objects', async () => {
  assert.deepEqual(await readRows(files.shared, { columns: [] }), [{}, {}])
  assert.equal((await readRows(files.words, { columns: [] })).length, 20_000)
})

test('a Date that a loop changes does not reach the next row', async () => {
  const times = []
  for await (const { at } of iterateRows(files.shared)) {
    times.push(at.getTime())
    at.setTime(0)
  }
  assert.deepEqual(times, [7, 7])
})

test('rows share no object, and bytes keep no batch alive', async () => {
  const [first, second] = await readRows(files.shared)
  assert.notEqual(first.at, second.at)
  assert.notEqual(first.json, second.json)
  assert.notEqual(first.bytes.buffer, second.bytes.buffer)
  assert.equal(first.bytes.buffer.byteLength, 2)
})

test('the type options apply', async () => {
  const columns = ['decimal', 'long', 'text']
  const options = { columns, decimal: 'float64', int64: 'float64', binaryAsString: true }
  assert.deepEqual(await readRows(files.options, options), [
    { decimal: -0.5, long: 2 ** 53, text: '\ufeffé' },
  ])
  await assert.rejects(
    readRows(files.options, { binaryAsString: true }),
    parquetError('OUT_OF_RANGE', /UTF-8/, { column: 'junk' }),
  )
})

test('a string is decoded once per dictionary, however many batches use it', async (t) => {
  const file = await openParquet(files.words)
  const decode = t.mock.method(TextDecoder.prototype, 'decode')
  await readRows(file, { batchSize: 100 })
  const calls = decode.mock.calls.filter(({ result }) => result === 'é7')
  assert.equal(calls.length, file.metadata.rowGroups.length)
})

describe("Apache's files", needsCorpus, () => {
  // pyarrow misreads or refuses the first two. Geometry has tests of its own.
  const OTHER = /int96_from_spark|incorrect_map|large_string_map|corrupt-checksum|geospatial/
  const names = listCorpus('.parquet').filter((name) => !OTHER.test(name))
  const wanted = expectRows(names.map(corpusFile))
  for (const name of names) {
    test(name, async () => {
      const path = corpusFile(name)
      assertRows(await readRows(path, { timestamp: 'bigint' }), wanted.get(path)('bigint'))
    })
  }
})
