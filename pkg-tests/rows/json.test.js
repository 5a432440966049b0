import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { importEntry } from '../support/package.js'
import { writeCells, writeQueries } from './python.js'

const { readRows } = await importEntry('marquetry/rows')

const VALID = [
  ['{"a": [1, 2.5, "x", null, true]}', { a: [1, 2.5, 'x', null, true] }],
  ['"text"', 'text'],
  ['null', null],
  [null, null],
  ['{"__proto__": {"a": 1}}', { ['__proto__']: { a: 1 } }],
  ['9007199254740991', 9007199254740991],
  ['-9007199254740993', -9007199254740993n],
  ['{"__proto__":12345678901234567890}', { ['__proto__']: 12345678901234567890n }],
  [
    String.raw`["\\", "\" 9007199254740993", 9007199254740993, 12345678901234567.0, 1e-0000000000000001]`,
    ['\\', '" 9007199254740993', 9007199254740993n, 12345678901234568, 0.1],
  ],
  // As DuckDB and Python write them. DuckDB also keeps the other spellings.
  ['NaN', Number.NaN],
  ['-Infinity', -Infinity],
  [
    '{"NaN": [{"a": Infinity}, "Infinity", "\\" NaN", nan, -inf], "b": 9007199254740993}',
    { NaN: [{ a: Infinity }, 'Infinity', '" NaN', Number.NaN, -Infinity], b: 9007199254740993n },
  ],
]
const ALMOST_NOT_FINITE = ['1NaN', 'NaN1', '--Infinity', '{NaN: 1}', '[NaN', 'Infinite', '1.NaN']
const files = writeCells('json', {
  valid: VALID.map(([text]) => text),
  invalid: ['{}', '{"a": '],
  empty: [''],
  ...Object.fromEntries(ALMOST_NOT_FINITE.map((text) => [text, [text]])),
  deep: [`${'['.repeat(100_000)}9007199254740993${']'.repeat(100_000)}`],
  endless: ['9'.repeat(5000)],
  even: ['9007199254740992'],
})

const readCells = async (path, options) => (await readRows(path, options)).map(({ cell }) => cell)

test('JSON is parsed, with exact integers', async () => {
  const values = VALID.map(([, value]) => value)
  for (const dictionary of [true, false]) {
    assert.deepEqual(await readCells(files.valid, { dictionary }), values)
  }
})

test("DuckDB's JSON is parsed, inside a list too", async () => {
  const { nested } = writeQueries({ nested: `SELECT ['{"a": 1}'::JSON, NULL] AS cell` })
  assert.deepEqual(await readCells(nested), [[{ a: 1 }, null]])
})

test('deep nesting does not overflow the stack', async () => {
  let [value] = await readCells(files.deep)
  while (Array.isArray(value)) [value] = value
  assert.equal(value, 9007199254740993n)
})

test("int64: 'float64' gives doubles, and refuses to round", async () => {
  const options = { int64: 'float64' }
  assert.deepEqual(await readCells(files.even, options), [2 ** 53])
  await assert.rejects(readRows(files.valid, options), parquetError('OUT_OF_RANGE', /rounded/))
})

test('what cannot be parsed names its column', async () => {
  const column = { column: 'cell' }
  for (const path of [
    files.invalid,
    files.empty,
    ...ALMOST_NOT_FINITE.map((text) => files[text]),
  ]) {
    await assert.rejects(readRows(path), parquetError('CORRUPT', /not valid JSON/, column))
  }
  await assert.rejects(readRows(files.endless), parquetError('LIMIT', /digits/, column))
})
