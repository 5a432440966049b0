// The slim module has its own Zstandard decoder and CRC-32, and is compiled for size.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { corpusFile, needsCorpus } from '../support/corpus.js'
import { parquetError } from '../support/errors.js'
import { writeTrips } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'

const { openParquet, readParquet } = await importEntry('marquetry/slim')
const read = (name) => readParquet(corpusFile(`${name}.parquet`))

test('it reads Zstandard', async () => {
  const path = (await writeTrips())['trips-polars-zstd']
  await assertReadsAs(await readParquet(path), path)
})

test('it checks CRCs', needsCorpus, async () => {
  for (const name of ['datapage_v1-uncompressed-checksum', 'rle-dict-snappy-checksum']) {
    await assertReadsAs(await read(name), corpusFile(`${name}.parquet`))
  }
  await assert.rejects(read('datapage_v1-corrupt-checksum'), parquetError('CHECKSUM'))
})

test(
  'it names the full entry for $bbox and GeoArrow, and its files give GeoJSON',
  needsCorpus,
  async () => {
    const path = corpusFile('geospatial/geography-points.parquet')
    const file = await openParquet(path)
    const refusal = parquetError('UNSUPPORTED', /from 'marquetry'/)
    for (const options of [
      { geometry: 'geoarrow' },
      { filter: { geometry: { $bbox: [0, 0, 1, 1] } } },
    ]) {
      await assert.rejects(readParquet(path, options), refusal)
      await assert.rejects(file.read(options), refusal)
    }
    const { readRows } = await importEntry('marquetry/rows')
    assert.deepEqual(await readRows(file), await readRows(path))
  },
)

test('it names the full entry for gzip', needsCorpus, () =>
  assert.rejects(
    read('concatenated_gzip_members'),
    parquetError('UNSUPPORTED', /from 'marquetry'/),
  ),
)
