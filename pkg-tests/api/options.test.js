import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tableFromIPC } from 'apache-arrow'
import { parquetError } from '../support/errors.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'

const { openParquet, readParquet, readParquetSync } = await importEntry('marquetry')
const { orders } = await writeFiles('basics')

for (const columns of [['city'], ['at', 'id', 'paid'], ['id', 'city', 'id']]) {
  test(`columns: ${columns} gives each once, in that order`, async () =>
    assertReadsAs(await readParquet(orders, { columns }), orders, { columns }))
}

test('no columns still gives the number of rows', async () => {
  const table = tableFromIPC(await readParquet(orders, { columns: [] }))
  assert.deepEqual([table.numCols, table.numRows], [0, 5000])
})

test('an undefined option is the default', async () =>
  assertReadsAs(await readParquet(orders, { columns: undefined, batchSize: undefined }), orders))

test('changing the options after the call changes nothing', async () => {
  const options = { columns: ['id'] }
  const pending = readParquet(orders, options)
  options.columns.push('city')
  await assertReadsAs(await pending, orders, { columns: ['id'] })
})

const WRONG = [
  [{ colums: ['id'] }, /Unknown option "colums"\. Did you mean "columns"\?/],
  [{ batch_size: 5 }, /Did you mean "batchSize"\?/],
  [{ rowStart: 5 }, /Did you mean "offset"\?/],
  [{ rowEnd: 5 }, /Did you mean "limit"\?.*rowEnd - rowStart/],
  [{ compressors: {} }, /built in/],
  [{ timestamp: 'iso' }, /option of marquetry\/rows/],
  [{ groupBy: 'id' }, /Unknown option "groupBy"\.$/],
  [{ columns: ['weight'] }, /Unknown column "weight" in columns\.$/],
  [{ filter: { city: { $like: 'a' } } }, /Unknown operator "\$like" in filter\.$/],
  [{ filter: { city: { $neq: 'a' } } }, /Did you mean "\$ne"\?/],
  [{ columns: ['prices'] }, /Unknown column "prices".*Did you mean "price"\?/],
  [{ columns: ['CITY'] }, /Did you mean "city"\?/],
  [{ columns: ['toString'] }, /Unknown column "toString"/],
  [{ columns: 'id' }, /columns must be an array/],
  [{ columns: [0] }, /columns\[0\] must be a column name/],
  [{ dictionary: ['cty'] }, /"cty" in dictionary\. Did you mean "city"\?/],
  [{ dictionary: 'city' }, /dictionary must be true, false or an array/],
  ...[0, -1, 1.5, Number.NaN, '10', null].map((batchSize) => [{ batchSize }, /batchSize must be/]),
  [{ decimal: 'number' }, /"decimal", "float64", "string"/],
  [{ int64: 'bigint' }, /"int64", "float64"/],
  [{ int96: 's' }, /"ms", "us", "ns"/],
  [{ binaryAsString: 1 }, /true or false/],
  [{ verifyChecksums: 'no' }, /true or false/],
  [{ signal: new AbortController() }, /an AbortSignal/],
  [{ onProgress: true }, /a function/],
  [['id'], /must be an object/],
]

for (const [options, message] of WRONG) {
  test(`every way to read refuses ${JSON.stringify(options)}`, async () => {
    const invalid = parquetError('INVALID_OPTION', message)
    const file = await openParquet(orders)
    assert.throws(() => readParquetSync(orders, options), invalid)
    await assert.rejects(readParquet(orders, options), invalid)
    await assert.rejects(file.read(options), invalid)
    await assert.rejects(collect(file.batches(options)), invalid)
    await assert.rejects(collect(file.stream(options)), invalid)
  })
}

test('openParquet refuses read options and wrong limits', async () => {
  const refuses = (options, message) =>
    assert.rejects(openParquet(orders, options), parquetError('INVALID_OPTION', message))
  await refuses({ columns: ['id'] }, /Unknown option "columns"/)
  await refuses({ limits: { pagebytes: 1 } }, /"limits.pagebytes"\. Did you mean "pageBytes"\?/)
  await refuses({ limits: { depth: 0 } }, /limits.depth must be/)
})
