// False statistics and page indexes lose no row, and sound ones are still used.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { inspect } from 'node:util'
import { chooseCases, describeEntries, refusesCodec } from '../conformance/entries.js'
import { Random } from '../damage/random.js'
import { corpusFile, needsCorpus } from '../support/corpus.js'
import { quirk, quirksFolder, writeFiles } from '../support/files.js'
import { randomFilter, times } from './generate.js'
import { findRows, loadColumns } from './naive.js'

const APACHE = [
  'alltypes_tiny_pages',
  'binary_truncated_min_max',
  'byte_array_decimal',
  'data_index_bloom_encoding_stats',
  'data_index_bloom_encoding_with_length',
  'datapage_v1-snappy-compressed-checksum',
  'datapage_v1-uncompressed-checksum',
  'fixed_length_decimal',
  'fixed_length_decimal_legacy',
  'float16_nonzeros_and_nans',
  'float16_zeros_and_nans',
  'floating_orders_nan_count',
  'int32_decimal',
  'int32_with_null_pages',
  'nan_in_stats',
  'single_nan',
  'unknown-logical-type',
]
const crafted = Object.entries(await writeFiles('untrusted'))
const quirks = Object.entries(JSON.parse(readFileSync(join(quirksFolder, 'cases.json'))))

async function assertCounts(openParquet, path, entry) {
  const columns = await loadColumns(path)
  const file = await openParquet(path)
  const random = new Random('trust')
  const filters = times(150, () => randomFilter(random, columns))
  for (const filter of chooseCases(filters, entry)) {
    const [found, expected] = [await file.count({ filter }), findRows(columns, filter).length]
    if (found !== expected)
      assert.fail(`${found} rows for ${expected}: ${inspect(filter, { depth: null })}`)
  }
}

describeEntries('doubtful statistics', {}, ({ openParquet }, entry) => {
  for (const [name, path] of crafted) test(name, () => assertCounts(openParquet, path, entry))

  test('sound statistics of the same shapes do prune', async () => {
    const twins = crafted.filter(([name]) => name.startsWith('trusted'))
    assert.equal(twins.length, 6)
    for (const [name, path] of twins) {
      const { rowGroups } = await (await openParquet(path)).explain({ filter: { x: 6 } })
      const expected = name === 'trusted-index' ? 'pageIndex' : 'statistics'
      assert.equal(rowGroups[0].prunedBy, expected, name)
    }
  })

  test("the quirks' filters give their counts", async () => {
    const cases = quirks.filter(([, { filter }]) => filter)
    assert.ok(cases.length >= 3)
    for (const [name, { filter, rows }] of cases) {
      assert.equal(await (await openParquet(quirk(name))).count({ filter }), rows, name)
    }
  })
})

describeEntries("filters on Apache's files", needsCorpus, ({ openParquet }, entry) => {
  for (const name of APACHE) {
    test(name, async () => {
      const path = corpusFile(`${name}.parquet`)
      if (!(await refusesCodec(entry, await openParquet(path))))
        await assertCounts(openParquet, path, entry)
    })
  }
})
