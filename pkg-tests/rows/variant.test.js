import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { describe, test } from 'node:test'
import { corpusFile, needsCorpus } from '../support/corpus.js'
import { parquetError } from '../support/errors.js'
import { importEntry } from '../support/package.js'
import { parsePrinted, toInstant, toTime } from './iceberg.js'
import { writeCells, writeQueries } from './python.js'

const { readRows } = await importEntry('marquetry/rows')
const TIMESTAMPS = ['date', 'bigint']

const readCells = async (path, options, column = 'cell') =>
  (await readRows(path, options)).map((row) => row[column])

describe("Apache's variant cases", needsCorpus, () => {
  const read = (name, encoding) => readFileSync(corpusFile(`../variant/${name}`), encoding)
  // The file has a trailing comma.
  const listed = JSON.parse(read('data_dictionary.json', 'utf8').replace(/,\s*\}\s*$/, '}'))
  const names = readdirSync(corpusFile('../variant'))
    .filter((name) => name.endsWith('.value'))
    .map((name) => name.slice(0, -'.value'.length))
  const cellOf = (name) => [read(`${name}.metadata`, 'hex'), read(`${name}.value`, 'hex')]
  const files = writeCells('variant', Object.fromEntries(names.map((n) => [n, [cellOf(n)]])))

  /** Where the listed JSON is rounded or silent, the values are those that DuckDB decodes. */
  const EXACT = {
    primitive_int64: 1234567890123456789n,
    primitive_decimal4: '12.34',
    primitive_decimal8: '12345678.90',
    primitive_decimal16: '12345678912345678.90',
    object_primitive: { ...listed.object_primitive, double_field: '1.23456789' },
    long_string:
      'This string is for sure and certainly longer than 64 bytes and it also includes several non ascii characters such as 🐢, 💖, ♥️, 🎣 and 🤦!!',
  }

  function expectedFor(name, timestamp) {
    const value = listed[name]
    if (name in EXACT) return EXACT[name]
    if (name === 'primitive_float') return Math.fround(value)
    if (name === 'primitive_binary') return new Uint8Array(Buffer.from(value, 'base64'))
    if (name === 'primitive_time') return toTime(value.replace(/:(\d+)$/, '.$1'))
    return /^primitive_(date|timestamp)/.test(name) ? toInstant(value, timestamp) : value
  }

  test('all are found', () => assert.ok(names.length >= 29))
  for (const name of names) {
    test(name, async () => {
      for (const timestamp of TIMESTAMPS) {
        const cells = await readCells(files[name], { timestamp })
        assert.deepEqual(cells, [expectedFor(name, timestamp)])
      }
    })
  }
})

describe("Apache's shredded_variant cases", needsCorpus, () => {
  const near = (name) => corpusFile(`../shredded_variant/${name}`)
  const cases = JSON.parse(readFileSync(near('cases.json'))).filter((item) => item.parquet_file)
  const REFUSALS = [
    [/conflicting value and typed_value/, 'CORRUPT', /both value and typed_value/],
    [/non-object value with shredded fields/, 'CORRUPT', /not an object/],
    [/Unsupported shredded value type/, 'UNSUPPORTED', /cannot be shredded as/],
  ]

  test('all are found', () => assert.ok(cases.length >= 137))
  for (const item of cases) {
    const path = near(item.parquet_file)
    test(`${item.parquet_file}: ${item.test}`, async () => {
      if (item.error_message) {
        const [, code, message] = REFUSALS.find(([cause]) => cause.test(item.error_message))
        return assert.rejects(readRows(path), parquetError(code, message))
      }
      const printed = item.variants ?? `[${item.variant}]`
      const other = { timestamp: 'bigint', dictionary: false, binaryAsString: true }
      assert.deepEqual(await readCells(path, {}, 'var'), parsePrinted(printed, 'date'))
      assert.deepEqual(await readCells(path, other, 'var'), parsePrinted(printed, 'bigint'))
    })
  }
})

describe("DuckDB's Variant", () => {
  const object = `{'__proto__': {'n': i::INT}, 'id': 9007199254740993, 'price': -0.05}::VARIANT`
  const files = writeQueries({
    // DuckDB shreds the commonest shape, and leaves the others in `value`.
    mixed: `SELECT CASE i % 10 WHEN 0 THEN [${object}]::VARIANT WHEN 1 THEN (chr(65279) || i)::VARIANT
      ELSE ${object} END AS cell FROM range(3000) AS t(i)`,
    small: `SELECT {'n': 5::BIGINT, 'price': 1.25}::VARIANT AS cell`,
  })

  test('shredded or not, a value reads the same', async () => {
    const wanted = Array.from({ length: 3000 }, (_, n) => {
      const value = { ['__proto__']: { n }, id: 9007199254740993n, price: '-0.05' }
      return [[value], `\ufeff${n}`][n % 10] ?? value
    })
    assert.deepEqual(await readCells(files.mixed, { batchSize: 700 }), wanted)
  })

  test('the type options apply inside', async () => {
    const floats = { decimal: 'float64', int64: 'float64' }
    assert.deepEqual(await readCells(files.small, floats), [{ n: 5, price: 1.25 }])
    const [[unshredded]] = await readCells(files.mixed, { decimal: 'float64', limit: 1 })
    assert.equal(unshredded.price, -0.05)
    await assert.rejects(readRows(files.mixed, floats), parquetError('OUT_OF_RANGE'))
  })

  test('a part of a Variant is the struct that it is stored as', async () => {
    const cells = await readCells(files.small, { columns: ['cell.typed_value.n.typed_value'] })
    assert.deepEqual(cells, [{ typed_value: { n: { typed_value: 5n } } }])
  })
})

describe('a damaged Variant', () => {
  const NO_KEYS = '010000'
  const KEYS = '01020001026162'
  const uint32 = (n) => Buffer.from(Uint32Array.of(n).buffer).toString('hex')
  const nest = (levels, wrap) => Array(levels).fill().reduce(wrap, '00')
  const inArray = (inner) => `0f01${uint32(0)}${uint32(inner.length / 2)}${inner}`
  const inBothFields = (inner) =>
    `0e020001${uint32(0).repeat(2)}${uint32(inner.length / 2)}${inner}`
  const CASES = {
    empty: [NO_KEYS, '', 'CORRUPT', /ends early/],
    'no metadata': ['', '00', 'CORRUPT', /ends early/],
    'cut number': [NO_KEYS, '180102', 'CORRUPT', /ends early/],
    'huge string': [NO_KEYS, '40ffffffff', 'CORRUPT', /ends early/],
    'huge array': [NO_KEYS, '13ffffffff', 'CORRUPT', /ends early/],
    'huge metadata': ['c1ffffffff', '020100000100', 'CORRUPT', /ends early/],
    'not UTF-8': [NO_KEYS, '05ff', 'CORRUPT', /UTF-8/],
    'unknown key': [KEYS, '020102000100', 'CORRUPT', /field id/],
    'repeated key': [KEYS, '020200000001020000', 'CORRUPT', /"a" twice/],
    'huge scale': [NO_KEYS, '20ff01000000', 'CORRUPT', /scale/],
    '2^60 values in 1 kB': [KEYS, nest(60, inBothFields), 'CORRUPT', /overlap/],
    deep: [NO_KEYS, nest(101, inArray), 'LIMIT', /limits\.depth/],
    'later version': ['020000', '00', 'UNSUPPORTED', /version 2/],
    'later type': [NO_KEYS, 'fc', 'UNSUPPORTED', /type 63/],
  }
  const cells = Object.entries(CASES).map(([name, [metadata, value]]) => [
    name,
    [[metadata, value]],
  ])
  const files = writeCells('variant', Object.fromEntries(cells))

  for (const [name, [, , code, message]] of Object.entries(CASES)) {
    test(`${name} is ${code}`, () =>
      assert.rejects(readRows(files[name]), parquetError(code, message, { column: 'cell' })))
  }

  test('limits.depth lets a deep value through', async () => {
    const [value] = await readCells(files.deep, { limits: { depth: 101 } })
    assert.equal(JSON.stringify(value), `${'['.repeat(101)}null${']'.repeat(101)}`)
  })
})
