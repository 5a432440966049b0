// The options decimal, int64, int96 and binaryAsString.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { quirk, writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { describeEntries } from './entries.js'

const files = await writeFiles('features')

describeEntries('conversions', {}, ({ readParquet }) => {
  async function assertConverts(path, options) {
    for (const batchSize of [3, 65_536]) {
      await assertReadsAs(await readParquet(path, { ...options, batchSize }), path, options)
    }
  }

  for (const decimal of ['decimal', 'float64', 'string']) {
    test(`decimal: '${decimal}' for every storage, sign and scale`, async () => {
      const paths = [files.decimals, files['decimals-as-integers'], quirk('decimal-17-bytes')]
      for (const path of paths) await assertConverts(path, { decimal })
    })
  }

  test("int64: 'float64' converts exact values, and leaves other types alone", () =>
    assertConverts(files['int64-exact'], { int64: 'float64' }))

  for (const column of ['above', 'below', 'largest', 'unsigned']) {
    test(`int64: 'float64' refuses to round: ${column}`, () =>
      assert.rejects(
        readParquet(files['int64-rounded'], { columns: [column], int64: 'float64' }),
        parquetError('OUT_OF_RANGE', /int64/, { column, rowGroup: 0 }),
      ))
  }

  for (const int96 of [undefined, 'ms', 'us', 'ns']) {
    test(`int96: ${int96}`, () => assertConverts(files.int96, { int96 }))
  }

  test('the year 9999 fits in milliseconds, and not in nanoseconds', async () => {
    const path = quirk('int96-year-9999')
    await assertConverts(path, { int96: 'ms' })
    const overflow = parquetError('OUT_OF_RANGE', /int96/, { column: 'x' })
    await assert.rejects(readParquet(path, { int96: 'ns' }), overflow)
  })

  for (const dictionary of [false, true]) {
    const options = { binaryAsString: true, dictionary }

    test(`binaryAsString gives strings (dictionary: ${dictionary})`, () =>
      assertConverts(files.binary, { ...options, columns: ['text', 'nested', 'fixed'] }))

    test(`binaryAsString refuses what is not UTF-8 (dictionary: ${dictionary})`, async () => {
      for (const column of ['invalid', 'split']) {
        const invalid = parquetError('OUT_OF_RANGE', /binaryAsString/, { column })
        await assert.rejects(readParquet(files.binary, { ...options, columns: [column] }), invalid)
      }
    })
  }
})
