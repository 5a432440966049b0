import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs, describeFile } from '../support/oracle.js'
import { collect, joinBatches } from '../support/outputs.js'
import { importEntry } from '../support/package.js'

const { openParquet } = await importEntry('marquetry')
const { orders } = await writeFiles('basics')
const footer = await describeFile(orders)

test('numRows and count() give the rows', async () => {
  const file = await openParquet(orders)
  assert.equal(file.numRows, 5000)
  assert.equal(await file.count(), 5000)
})

test('schema gives Arrow and Parquet types', async () => {
  const { schema } = await openParquet(orders)
  assert.deepEqual(
    schema.map((field) => [field.name, field.type, field.nullable, field.physicalType]),
    [
      ['id', 'int64', false, 'INT64'],
      ['units', 'int32', true, 'INT32'],
      ['price', 'float64', true, 'DOUBLE'],
      ['paid', 'bool', true, 'BOOLEAN'],
      ['city', 'utf8', true, 'BYTE_ARRAY'],
      ['token', 'binary', true, 'BYTE_ARRAY'],
      ['day', 'date32', true, 'INT32'],
      ['at', 'timestamp[us, UTC]', true, 'INT64'],
    ],
  )
  assert.deepEqual(schema[4], {
    name: 'city',
    type: 'utf8',
    dataType: { kind: 'utf8' },
    nullable: true,
    children: [],
    physicalType: 'BYTE_ARRAY',
    logicalType: 'STRING',
    metadata: new Map(),
  })
  assert.ok(!('logicalType' in schema[5]))
})

test('metadata agrees with pyarrow', async () => {
  const { metadata } = await openParquet(orders)
  const sum = (group, key) => group.columns.reduce((total, chunk) => total + chunk[key], 0)
  assert.deepEqual(metadata, {
    byteLength: footer.byteLength,
    createdBy: footer.createdBy,
    keyValue: new Map(Object.entries(footer.keyValue)),
    rowGroups: footer.rowGroups.map((group, index) => ({
      firstRow: 2000 * index,
      numRows: group.numRows,
      compressedSize: sum(group, 'compressedSize'),
      uncompressedSize: sum(group, 'uncompressedSize'),
    })),
  })
})

test('columnChunks agrees with pyarrow', async () => {
  const file = await openParquet(orders)
  const sorted = (chunk) => ({ ...chunk, encodings: chunk.encodings.toSorted() })
  for (const [index, { columns }] of footer.rowGroups.entries()) {
    assert.deepEqual(
      file.columnChunks(index).map(({ statistics: _, ...chunk }) => sorted(chunk)),
      columns.map((chunk) => sorted({ ...chunk, path: [chunk.path], hasBloomFilter: false })),
    )
  }
})

test('statistics are values of the column', async () => {
  const chunks = (await openParquet(orders)).columnChunks(1)
  const day = 86_400_000
  assert.deepEqual(
    chunks.map(({ statistics }) => statistics),
    [
      { min: 2000n, max: 3999n, nullCount: 0 },
      { min: -50, max: 49, nullCount: 285 },
      { min: 500.25, max: 1000, nullCount: 0 },
      { min: false, max: true, nullCount: 182 },
      { min: 'città 00', max: 'città 36', nullCount: 154 },
      { min: Uint8Array.of(0), max: new Uint8Array(5).fill(250), nullCount: 0 },
      { min: new Date(2000 * day), max: new Date(3999 * day), nullCount: 0 },
      { min: new Date(2_000_000), max: new Date(3_999_000), nullCount: 0 },
    ],
  )
})

test('columnChunks refuses a row group that is not there', async () => {
  const file = await openParquet(orders)
  for (const index of [-1, 3, 0.5, '0', undefined]) {
    assert.throws(() => file.columnChunks(index), parquetError('INVALID_OPTION', /below 3/))
  }
})

test('descriptions survive structuredClone', async () => {
  const file = await openParquet(orders)
  const all = [file.schema, file.metadata, file.columnChunks(0)]
  assert.deepEqual(structuredClone(all), all)
})

test('changing the schema that a file gave does not change its reads', async () => {
  const file = await openParquet(orders)
  file.schema.reverse()
  await assertReadsAs(await file.read({ columns: ['id'] }), orders, { columns: ['id'] })
})

test('a closed file refuses new reads, and keeps its descriptions', async () => {
  const file = await openParquet(orders)
  file.close()
  file.close()
  const closed = parquetError('INVALID_OPTION', /closed/)
  await assert.rejects(file.read(), closed)
  await assert.rejects(file.count(), closed)
  await assert.rejects(async () => collect(file.batches()), closed)
  await assert.rejects(async () => collect(file.stream()), closed)
  assert.throws(() => file.columnChunks(0), closed)
  assert.equal(file.schema.length, 8)
  assert.equal(file.metadata.rowGroups.length, 3)
})

test('disposing closes', async () => {
  const file = await openParquet(orders)
  file[Symbol.dispose]()
  await assert.rejects(file.read(), parquetError('INVALID_OPTION', /closed/))
})

test('reads that began before close() run to their end', async () => {
  const file = await openParquet(orders)
  const [batches, stream] = [file.batches(), file.stream()]
  file.close()
  await assertReadsAs(joinBatches(await collect(batches)), orders)
  await assertReadsAs(await collect(stream), orders)
})
