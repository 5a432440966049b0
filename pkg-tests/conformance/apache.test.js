// Every data file of apache/parquet-testing.
import assert from 'node:assert/strict'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import * as f from '@uwdata/flechette'
import { corpusFile, listCorpus, needsCorpus } from '../support/corpus.js'
import { parquetError } from '../support/errors.js'
import { describeFile } from '../support/oracle.js'
import { consumerFolder } from '../support/package.js'
import { chooseCases, describeEntries, refusesCodec } from './entries.js'
import { ALL_WAYS, assertReadsInWays, assertSurvivesReexport } from './ways.js'

const SPARK_MICROSECONDS = [
  1704141296123456n,
  1704070800000000n,
  253402225200000000n,
  1735599600000000n,
  null,
  9089380393200000000n,
]

/** The right results of the files that pyarrow misreads or refuses. */
const KNOWN_RESULTS = {
  'int96_from_spark.parquet': () => {
    const { data } = f.columnFromArray(SPARK_MICROSECONDS, f.int64())
    return { a: new f.Column(data, f.timestamp(f.TimeUnit.MICROSECOND)) }
  },
  'incorrect_map_schema.parquet': () => {
    const row = Object.entries({ parent: 'another', name: 'report' })
    return { my_map: f.columnFromArray([row], f.map(f.field('key', f.utf8(), false), f.utf8())) }
  },
}
const TOO_LARGE = 'large_string_map.brotli.parquet'

function expectationFor(name) {
  const path = corpusFile(name)
  if (!KNOWN_RESULTS[name]) return { path }
  const arrows = join(consumerFolder, `${name}.arrows`)
  writeFileSync(arrows, f.tableToIPC(f.tableFromColumns(KNOWN_RESULTS[name]()), {}))
  return { path, arrows }
}

describeEntries("Apache's files", needsCorpus, ({ openParquet, readParquet }, entry) => {
  const names = listCorpus('.parquet').filter((name) => name !== TOO_LARGE)
  for (const [number, name] of names.entries()) {
    test(name, async () => {
      const file = await openParquet(corpusFile(name))
      if (await refusesCodec(entry, file)) return
      const isDamaged = name.endsWith('-corrupt-checksum.parquet')
      if (isDamaged) await assert.rejects(file.read(), parquetError('CHECKSUM'))
      const options = isDamaged ? { verifyChecksums: false } : {}
      const expected = expectationFor(name)
      await assertReadsInWays(file, chooseCases(ALL_WAYS, entry, number), expected, options)
      await assertSurvivesReexport(file, expected, options)
      file.close()
    })
  }

  test('row counts and column chunks agree with pyarrow', async () => {
    for (const name of listCorpus('.parquet').filter((name) => !KNOWN_RESULTS[name])) {
      const file = await openParquet(corpusFile(name))
      const found = file.metadata.rowGroups.map(({ numRows }, index) => [
        numRows,
        file.columnChunks(index).map((chunk) => [chunk.path.join('.'), chunk.compressedSize]),
      ])
      const expected = (await describeFile(corpusFile(name))).rowGroups.map((group) => [
        group.numRows,
        group.columns.map((chunk) => [chunk.path, chunk.compressedSize]),
      ])
      assert.deepEqual({ [name]: found }, { [name]: expected })
    }
  })

  test(`${TOO_LARGE}, with two keys of 1 GiB, is LIMIT`, () =>
    assert.rejects(readParquet(corpusFile(TOO_LARGE)), parquetError('LIMIT', /limits\.\w+Bytes/)))

  for (const name of listCorpus('.parquet.encrypted')) {
    test(`${name} is ENCRYPTED`, () =>
      assert.rejects(readParquet(corpusFile(name)), parquetError('ENCRYPTED', /encrypt/)))
  }

  test('under a plaintext footer, the columns that are not encrypted read', async () => {
    const path = corpusFile('encrypt_columns_plaintext_footer.parquet.encrypted')
    const file = await openParquet(path)
    const secret = ['float_field', 'double_field']
    for (const column of secret) {
      const encrypted = parquetError('ENCRYPTED', /encrypt/, { column })
      await assert.rejects(file.read({ columns: [column] }), encrypted)
    }
    const columns = file.schema.map(({ name }) => name).filter((name) => !secret.includes(name))
    assert.equal(columns.length, 6)
    await assertReadsInWays(file, ALL_WAYS, { path, readable: columns }, { columns })
  })
})
