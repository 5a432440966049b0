// How the columns of several files become one schema, and what partition keys become.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { tableFromIPC } from 'apache-arrow'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { listPaths, root } from './support.js'

const { openParquet } = await importEntry('marquetry')
const { openDataset } = await importEntry('marquetry/dataset')
const { readColumns, readRows } = await importEntry('marquetry/rows')

const typed = (name) => join(root, `types/${name}.parquet`)
const openTypes = (names, schema = 'union') => openDataset(names.split(' ').map(typed), { schema })
const valuesOf = async (dataset, options, name = 'v') =>
  (await readRows(dataset, { timestamp: 'bigint', ...options })).map((row) => row[name])
const source = readFileSync(typed('int8'))
const withPaths = (paths, options) =>
  openDataset(
    paths.map((path) => ({ source, path: `${path}/0.parquet` })),
    options,
  )

test('types widen to one that holds both, in filters and sorts too', async () => {
  const day = 86_400_000n
  for (const [names, type, values] of [
    ['int8 int64', 'int64', [-128n, null, -(2n ** 63n), 2n ** 53n + 1n]],
    ['int8 uint32', 'int64', [-128n, null, 2n ** 32n - 1n, 0n]],
    ['uint32 uint64', 'uint64', [2n ** 32n - 1n, 0n, 2n ** 64n - 1n, 0n]],
    ['float16 int8', 'float32', [0.5, -65504, -128, null]],
    ['float32 float64', 'float64', [Math.fround(0.1), null, 0.1, null]],
    ['uint32 float32', 'float64', [2 ** 32 - 1, 0, Math.fround(0.1), null]],
    ['decimal5 decimal38', 'decimal256(40, 2)', ['-999.99', null, `${'9'.repeat(38)}.00`, null]],
    ['int8 decimal5', 'decimal128(5, 2)', ['-128.00', null, '-999.99', null]],
    [
      'binary utf8 fixed',
      'binary',
      [[255], null, [195, 169], null, [97, 98], null].map((it) => it && Uint8Array.from(it)),
    ],
    ['null utf8', 'utf8', [null, null, 'é', null]],
    ['required null', 'int8', [1, 2, null, null]],
    ['date millis', 'timestamp[ms]', [-day, 200_000n * day, -1n, 1n]],
    ['millis nanos', 'timestamp[ns]', [-1_000_000n, 1_000_000n, -1n, 1n]],
    ['int96 nanos', 'timestamp[ns]', [-1500n, 1500n, -1n, 1n]],
    ['int96 millis', 'timestamp[us]', [-2n, 1n, -1000n, 1000n]],
    ['oslo zoned', 'timestamp[us, Europe/Oslo]', [-1000n, 1000n, -1n, 1n]],
    ['time32 time64', 'time64[ns]', [1_000_000n, null, 1n, null]],
    ['pair list', 'list', [[1, 2], [3, null], [1], null]],
  ]) {
    const dataset = await openTypes(names)
    assert.equal(dataset.schema[0].type, type, names)
    assert.deepEqual(await valuesOf(dataset), values, names)
    if (type === 'list') continue
    assert.deepEqual(await valuesOf(dataset, { dictionary: ['v'] }), values, names)
    if (names === 'int96 millis') continue
    for (const value of values.filter((it) => it !== null)) {
      const equal = values.filter((it) => String(it) === String(value))
      assert.deepEqual(await valuesOf(dataset, { filter: { v: value } }), equal, names)
    }
    if (type === 'binary' || type === 'utf8') continue
    const greatest = values.filter((it) => it !== null).sort((a, b) => Number(b) - Number(a))[0]
    const top = { orderBy: { column: 'v', descending: true }, limit: 1 }
    assert.deepEqual(await valuesOf(dataset, top), [greatest], names)
  }
})

test('types that no type holds are SCHEMA_MISMATCH, with the column and both files', async () => {
  for (const names of [
    ...['int64 float64', 'int64 uint64', 'int8 utf8', 'float32 decimal5', 'millis zoned'],
    ...['date zoned', 'list struct', 'struct int8', 'uuid fixed', 'time64 nanos'],
  ]) {
    const [first, second] = names.split(' ')
    const message = new RegExp(`"v" is .*${first}.parquet.*${second}.parquet.*apart`)
    const isMismatch = parquetError('SCHEMA_MISMATCH', message, {
      column: 'v',
      file: typed(second),
    })
    await assert.rejects(openTypes(names), isMismatch)
    const dataset = await openTypes(names, 'first')
    await assert.rejects(dataset.read(), isMismatch)
    assert.equal(await dataset.count(), 4)
  }
})

test('a wider type in a later file asks for a union, after the rows before it', async () => {
  const batches = (await openTypes('int8 int64', 'first')).batches()
  assert.equal(tableFromIPC((await batches.next()).value).numRows, 2)
  await assert.rejects(batches.next(), parquetError('SCHEMA_MISMATCH', /int8.*int64.*'union'/))
})

test('a value that the wider type cannot hold is an error', async () => {
  const details = { column: 'v', file: typed('date') }
  await assert.rejects(
    (await openTypes('nanos date')).read(),
    parquetError('OUT_OF_RANGE', /200000/, details),
  )
  const bytes = await openDataset([typed('binary'), typed('uuid'), typed('fixed')])
  const text = await bytes.read({ binaryAsString: true, invalidUtf8: 'replace' })
  assert.deepEqual(
    [...tableFromIPC(text).getChild('v')],
    ['\ufffd', null, '0123456789abcdef', null, 'ab', null],
  )
  await assert.rejects(
    (await openTypes('fixed-not-text binary')).read({ binaryAsString: true }),
    parquetError('OUT_OF_RANGE', /binaryAsString/, { column: 'v', file: typed('fixed-not-text') }),
  )
})

test('read() has one dictionary for each column, and an ordered one keeps its categories', async () => {
  const drifting = await openDataset(join(root, 'drifting'))
  for (const orderBy of [undefined, 'small']) {
    const table = tableFromIPC(await drifting.read({ dictionary: true, fileName: 'file', orderBy }))
    for (const name of ['label', 'city', 'file']) {
      const [dictionary, other] = new Set(table.getChild(name).data.map((it) => it.dictionary))
      assert.equal(other, undefined)
      assert.equal(new Set(dictionary).size, dictionary.length)
    }
  }
  const ordered = tableFromIPC(await (await openTypes('ordered null ordered')).read({ offset: 1 }))
  assert.ok(ordered.schema.fields[0].type.isOrdered)
  assert.deepEqual([...ordered.getChild('v')], ['low', null, null, 'top', 'low'])
})

test('a dataset of one file twice gives what pyarrow reads, in any order', async () => {
  for (const path of [
    (await writeFiles('basics')).orders,
    ...Object.values(await writeFiles('filters'))
      .filter((it) => /mixed/.test(it))
      .slice(0, 1),
  ]) {
    const { numRows } = await openParquet(path)
    const dataset = await openDataset([path, path])
    const take = [numRows + 5, 3, 2 * numRows - 1, 3, numRows, 0]
    for (const dictionary of [undefined, true]) {
      const rows = take.map((row) => row % numRows)
      const options = { dictionary, rows, valuesOnly: true }
      await assertReadsAs(await collect(dataset.stream({ take, dictionary })), path, options)
    }
    const describe = ({ name, type, children }) => [name, type, children.map(describe)]
    const [ours, theirs] = [
      await dataset.read({ limit: 0 }),
      await (await openParquet(path)).read({ limit: 0 }),
    ]
    const fields = (ipc) => tableFromIPC(ipc).schema.fields.map(String)
    assert.deepEqual(fields(ours), fields(theirs))
    assert.deepEqual(dataset.schema.map(describe), (await openParquet(path)).schema.map(describe))
  }
})

test("a key's type is inferred without loss", async () => {
  const date = (text) => new Date(`${text}T00:00Z`)
  for (const [texts, type, values = texts] of [
    [
      ['-2', '3000000000', '__HIVE_DEFAULT_PARTITION__', 'NULL'],
      'int64',
      [-2n, 3000000000n, null, null],
    ],
    [['2024-01-02', '1969-12-31'], 'date32', [date('2024-01-02'), date('1969-12-31')]],
    ...[
      ['007', '1'],
      ['+1'],
      ['-0'],
      ['1', ''],
      ['1.5'],
      ['true'],
      ['NULL'],
      ['2024-02-30'],
      ['9223372036854775808'],
    ].map((texts) => [texts, 'utf8']),
    [['__HIVE_DEFAULT_PARTITION__'], 'utf8', [null]],
    [
      ['a%2Fb%3Dc', 'São+%C3%A3', '100%', '%2541', '%FF', 'a=b'],
      'utf8',
      ['a/b=c', 'São+ã', '100%', '%41', '%FF', 'a=b'],
    ],
  ]) {
    const dataset = await withPaths(texts.map((text) => `the%20k=${text}`))
    assert.equal(dataset.schema[1].type, type, String(texts))
    assert.deepEqual(
      await valuesOf(dataset, { filter: { v: -128 }, timestamp: 'date' }, 'the k'),
      values,
    )
    assert.deepEqual(
      dataset.files.map(({ partition }) => partition['the k']),
      values,
    )
  }
})

test("a key's type can be given, and must hold its values", async () => {
  for (const [type, text, value] of [
    ['int16', '007', 7],
    ['uint64', '18446744073709551615', 2n ** 64n - 1n],
    ['utf8', '7', '7'],
    ['bool', 'True', true],
    ['float32', '-1.5', -1.5],
    ['decimal128(5, 2)', '-1.5', '-1.50'],
    ['timestamp[us, UTC]', '1970-01-01 00%3A00%3A01.5', 1_500_000n],
    ['time32[ms]', '00%3A01%3A00', 60_000n],
  ]) {
    const dataset = await withPaths([`k=${text}/n=1`, 'n=2'], { partitioning: { k: type } })
    assert.deepEqual(
      dataset.schema.map((it) => it.type),
      ['int8', type, 'int64'],
    )
    assert.deepEqual(await valuesOf(dataset, {}, 'k'), [value, value, null, null])
    assert.equal(await dataset.count({ filter: { k: value } }), 2)
  }
  for (const [partitioning, message] of [
    [{ k: 'int8' }, /"k=300\/0.parquet" is "300", which is no int8/],
    [{ k: 'decimal128(2, 0)' }, /no decimal/],
    [{ k: 'list' }, /partitioning.k must be a type/],
    [{ kk: 'int8' }, /Did you mean "k"/],
    [true, /"hive", false/],
  ])
    await assert.rejects(
      withPaths(['k=300'], { partitioning }),
      parquetError('INVALID_OPTION', message),
    )
  assert.equal((await withPaths(['k=1'], { partitioning: false })).schema.length, 1)
  const large = await withPaths(['k=9007199254740993'])
  await assert.rejects(large.read({ int64: 'float64' }), parquetError('OUT_OF_RANGE'))
})

test("a key replaces the file's column, in its type, wherever a path has it", async () => {
  const dataset = await withPaths(['v=05', 'other'])
  assert.deepEqual(
    dataset.schema.map(({ name, type }) => [name, type]),
    [['v', 'int8']],
  )
  assert.deepEqual(await valuesOf(dataset), [5, 5, -128, null])
  assert.deepEqual(await valuesOf(dataset, { filter: { v: { $lt: 0 } } }), [-128])
})

test('a file without the key gives its own column, though the first file has none', async () => {
  const first = { source: listPaths('drifting')[0], path: 'v=5/0.parquet' }
  for (const schema of ['first', 'union']) {
    const dataset = await openDataset([first, source], { schema })
    assert.deepEqual((await valuesOf(dataset, { int64: 'float64' })).slice(-3), [5, -128, null])
    assert.equal(await dataset.count({ filter: { v: { $lt: 0 } } }), 1)
  }
})

test('a float key can be infinite or NaN, as pyarrow, DuckDB and Polars spell them', async () => {
  const paths = ['k=inf', 'k=-inf', 'k=nan', 'k=NaN', 'k=-Infinity']
  const dataset = await withPaths(paths, { partitioning: { k: 'float64' } })
  const values = await valuesOf(dataset, { filter: { v: -128 } }, 'k')
  assert.deepEqual(values, [Infinity, -Infinity, Number.NaN, Number.NaN, -Infinity])
  assert.equal(await dataset.count({ filter: { k: { $gt: 0 } } }), 2)
})

test("an entry's partition has types of its own, and its path is not searched", async () => {
  const partition = { n: 1, f: 0.5, s: '7', b: true, t: new Date(5), z: null }
  const dataset = await openDataset([
    { source, path: 'k=1/0.parquet', partition: { ...partition, absent: undefined } },
  ])
  const types = ['int8', 'int64', 'float64', 'utf8', 'bool', 'timestamp[ms, UTC]', 'utf8']
  assert.deepEqual(
    dataset.schema.map(({ type }) => type),
    types,
  )
  assert.deepEqual((await readRows(dataset))[0], { v: -128, ...partition, n: 1n })
  const { columns } = await readColumns(dataset, {
    columns: ['f'],
    fileName: 'file',
    rowNumber: 'row',
  })
  const file = 'k=1/0.parquet'
  assert.deepEqual(columns, {
    f: Float64Array.of(0.5, 0.5),
    file: [file, file],
    row: BigInt64Array.of(0n, 1n),
  })
})
