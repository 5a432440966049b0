// The value options, for every type, as rows and as columns.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { marquetry } from '../cli/bin.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { writeCells, writeForms, writeQueries, writeTypes } from './python.js'

const { iterateColumns, readColumns, readRows } = await importEntry('marquetry/rows')
const { openParquet } = await importEntry('marquetry')

const JSON_SAFE = [{}, { timestamp: 'number', int64: 'string', json: 'parse', map: 'entries' }]
const OPTION_SETS = [
  {},
  ...['bigint', 'number', 'iso'].map((timestamp) => ({ timestamp, list: 'typed' })),
  { int64: 'string', map: 'object', list: 'typed' },
  { json: 'text', map: 'entries' },
  ...JSON_SAFE.map((options) => ({ values: 'json', ...options })),
  { values: 'json', timestamp: 'date', int64: 'int64', map: 'map' },
]
const { path, expected } = writeForms(OPTION_SETS)
const file = await openParquet(path)

const roundTrip = (value) => JSON.parse(JSON.stringify(value))

for (const [at, options] of OPTION_SETS.entries()) {
  test(`${JSON.stringify(options)} reads as in pyarrow`, async () => {
    const rows = await readRows(file, options)
    const { columns, numRows } = await readColumns(file, { ...options, batchSize: 7 })
    const dictionary = file.schema.map(({ name }) => name)
    const parts = await collect(iterateColumns(file, { ...options, dictionary, batchSize: 7 }))
    assert.deepEqual([numRows, Object.keys(columns)], [48, Object.keys(expected[at])])
    for (const [name, wanted] of Object.entries(expected[at])) {
      const assertIs = (found, values) => assert.deepEqual({ [name]: found }, { [name]: values })
      assertIs(columns[name], wanted)
      assertIs(
        rows.map((row) => row[name]),
        [...wanted],
      )
      assertIs(
        parts.flatMap((part) => [...part.columns[name]]),
        [...wanted],
      )
    }
  })
}

test("values: 'json' survives a round trip", async () => {
  for (const options of JSON_SAFE) {
    for (const read of [readRows, readColumns]) {
      const result = await read(file, { values: 'json', ...options })
      assert.deepEqual(roundTrip(result), result)
    }
  }
})

/** Each value, as a literal, must match exactly the rows that have it. */
async function assertFindsOwnRows(source, names, options) {
  const { columns } = await readColumns(source, { ...options, columns: names })
  for (const name of names) {
    const values = Array.from(columns[name])
    // Text, so that bytes compare by value and the two zeros are equal.
    const texts = values.map(String)
    for (const [row, value] of values.entries()) {
      // The first rows have the extremes.
      if (texts[row] === 'NaN' || row >= 16) continue
      const filter = { [name]: row % 2 ? value : { $in: [value] } }
      const found = await readColumns(source, { ...options, columns: [name], filter })
      const wanted = texts.filter((text) => text === texts[row])
      assert.deepEqual([name, Array.from(found.columns[name], String)], [name, wanted])
    }
  }
}

test('each lossless form finds its own rows', async () => {
  const flat = file.schema.map(({ name }) => name).filter((name) => !/_|null/.test(name))
  await assertFindsOwnRows(file, flat, { values: 'json' })
  await assertFindsOwnRows(file, flat, { timestamp: 'bigint', json: 'text' })
  await assertFindsOwnRows(file, ['int64', 'uint64'], { int64: 'string' })
  await assertFindsOwnRows(file, ['date', 'ms', 'us'], { timestamp: 'number' })
})

test('so do times beyond Date, and outside the day', async () => {
  const options = { values: 'json' }
  await assertFindsOwnRows(writeTypes().beyond, ['ms', 'us', 'day'], options)
  const odd = await openParquet(
    new URL('../../tests/fixtures/writer-faults/time-outside-day.parquet', import.meta.url),
  )
  await assertFindsOwnRows(
    odd,
    odd.schema.map(({ name }) => name),
    options,
  )
})

const duck = writeQueries({
  odd: `SELECT span::INTERVAL AS span, moment::DATE AS day, moment::TIMESTAMP AS us,
      moment::TIMESTAMP_NS AS ns, moment::TIMESTAMPTZ AS zoned
    FROM (VALUES ('14 months 3 days 4.5 seconds', 'infinity'), ('0 days', '-infinity'),
      ('49 hours 1 minute', NULL)) t(span, moment)`,
  variant: `SELECT {'long': 9007199254740993, 'small': 5::BIGINT, 'at': TIMESTAMP '2024-02-29 13:05:00.123456',
    'time': TIME '13:05:00', 'list': ['nan'::DOUBLE], 'bytes': '\\xFF'::BLOB}::VARIANT AS v`,
  hex: "SELECT * FROM (VALUES ('0x41'::BLOB), ('B'::BLOB)) t(b)",
})

test("DuckDB's intervals and infinities are readable, and find their rows", async () => {
  const { columns } = await readColumns(duck.odd, { values: 'json' })
  const bySpan = Object.fromEntries(
    columns.span.map((span, row) => [
      span,
      ['day', 'us', 'ns', 'zoned'].map((it) => columns[it][row]),
    ]),
  )
  assert.deepEqual(bySpan, {
    'P1Y2M3DT4.5S': Array(4).fill('infinity'),
    PT0S: Array(4).fill('-infinity'),
    PT49H1M: Array(4).fill(null),
  })
  const options = { filter: { span: 'PT0S' }, columns: ['day', 'ns'], timestamp: 'number' }
  assert.deepEqual(await readRows(duck.odd, options), [{ day: -Infinity, ns: -Infinity }])
  for (const [name, value] of [
    ['day', 'infinity'],
    ['us', Infinity],
    ['ns', 'infinity'],
  ]) {
    const found = await readRows(duck.odd, { values: 'json', filter: { [name]: value } })
    assert.deepEqual(
      found.map(({ span }) => span),
      ['P1Y2M3DT4.5S'],
    )
  }
})

test('cat prints them the same', async () => {
  const cat = (format) => marquetry('cat', duck.odd, '--format', format, '-n', '1')
  const row = ['P1Y2M3DT4.5S', ...Array(4).fill('infinity')]
  assert.deepEqual(Object.values(JSON.parse(await cat('jsonl'))), row)
  assert.equal((await cat('csv')).split('\n')[1], row.join())
})

test('the options reach into a Variant and a geometry', async () => {
  const same = { long: '9007199254740993', small: 5 }
  const [{ v: safe }] = await readRows(duck.variant, { values: 'json' })
  const texts = { at: '2024-02-29T13:05:00.123456', time: '13:05:00.000000' }
  assert.deepEqual(safe, { ...same, ...texts, list: ['NaN'], bytes: '0xff' })
  const [{ v }] = await readRows(duck.variant, { int64: 'string', timestamp: 'number' })
  const counts = { at: 1_709_211_900_123.456, time: 47_100_000_000n }
  assert.deepEqual(v, { ...same, ...counts, list: [Number.NaN], bytes: Uint8Array.of(255) })

  const { point } = writeCells('wkb', { point: ['01010000000000000000000080000000000000f07f'] })
  const [row] = await readRows(point, { values: 'json' })
  assert.deepEqual(Object.values(row), [{ type: 'Point', coordinates: [0, 'Infinity'] }])
})

test('text that starts with 0x equals its own characters too', async () => {
  const read = (b) => readRows(duck.hex, { binaryAsString: true, filter: { b } })
  assert.deepEqual([await read('0x41'), await read('0x42')], [[{ b: '0x41' }], [{ b: 'B' }]])
})
