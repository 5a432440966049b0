// The stored Arrow schema, extension names and metadata.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tableFromIPC } from '@uwdata/flechette'
import { corpusFile, needsCorpus } from '../support/corpus.js'
import { writeFiles } from '../support/files.js'
import { describeEntries } from './entries.js'
import { ALL_WAYS, assertReadsInWays } from './ways.js'

const files = await writeFiles('features')
const NAME = 'ARROW:extension:name'
const PARAMETERS = 'ARROW:extension:metadata'

describeEntries('types', {}, ({ openParquet, readParquet }) => {
  const outputFields = async (path) => tableFromIPC(await readParquet(path)).schema.fields

  // pyarrow reads these the same, but its full validation refuses them.
  const timesBeyondTheDay = {
    'fastparquet-timedelta': [-5_000_000n, 200_000_000_000n, null, 3_000_000n],
    'duckdb-end-of-day': [86_400_000_000n, 1_000_000n],
  }
  for (const [name, micros] of Object.entries(timesBeyondTheDay)) {
    test(`${name} passes through as times`, async () => {
      const file = await openParquet(
        new URL(`../../tests/fixtures/times/${name}.parquet`, import.meta.url),
      )
      assert.equal(file.schema[0].type, 'time64[us]')
      assert.deepEqual(
        [...tableFromIPC(await file.read(), { useBigInt: true }).getChild('x')],
        micros,
      )
    })
  }

  const asPyarrow = ['stored', 'pandas', 'extensions-bare', 'extensions-stored', 'metadata']
  for (const name of [...asPyarrow, 'duckdb-types']) {
    test(`${name} has pyarrow's types and metadata`, async () =>
      assertReadsInWays(await openParquet(files[name]), ALL_WAYS, { path: files[name] }))
  }

  test('a fixed-size list may be null', async () => {
    const path = files['fixed-list-nulls']
    const arrows = path.replace(/parquet$/, 'arrows')
    await assertReadsInWays(await openParquet(path), ALL_WAYS, { path, arrows })
  })

  test('schema spells the restored types', async () => {
    const { schema } = await openParquet(files.stored)
    const types = new Map(schema.map(({ name, type }) => [name, type]))
    const expected = {
      zoned: 'timestamp[ns, Europe/Paris]',
      seconds: 'timestamp[ms, Asia/Tokyo]',
      time_seconds: 'time32[ms]',
      date64: 'date32',
      duration_s: 'duration[s]',
      large_string: 'utf8',
      binary_view: 'binary',
      large_list: 'list',
      decimal32: 'decimal128(5, 2)',
      decimal256: 'decimal256(12, 2)',
      category: 'dictionary<utf8>',
      integer_category: 'int64',
    }
    for (const [name, type] of Object.entries(expected)) assert.equal(types.get(name), type)
  })

  test('dictionary overrides the stored schema', async () => {
    const ways = [false, ['large_string'], ['ordered']].map((dictionary) => [
      'read',
      { dictionary },
    ])
    await assertReadsInWays(await openParquet(files.stored), ways, { path: files.stored })
  })

  for (const name of ['empty', 'not-base64', 'noise', 'cut', 'fewer-fields', 'other-types']) {
    test(`a stored schema that is of no use is ignored: ${name}`, async () => {
      const file = await openParquet(files[`hint-${name}`])
      await assertReadsInWays(file, [['read', {}]], { path: files['hint-none'] })
    })
  }

  test('UUID and JSON carry their extension names', async () => {
    for (const name of ['extensions-bare', 'extensions-stored', 'duckdb-types']) {
      for (const fields of [
        (await openParquet(files[name])).schema,
        await outputFields(files[name]),
      ]) {
        const found = fields.slice(0, 2).map(({ metadata }) => metadata.get(NAME))
        assert.deepEqual(found, ['arrow.uuid', 'arrow.json'])
      }
    }
  })

  test('a Variant is its struct, with an extension name', async () => {
    const [field] = await outputFields(files.variant)
    assert.equal(field.metadata.get(NAME), 'arrow.parquet.variant')
    const expected = { path: files.variant, valuesOnly: true }
    await assertReadsInWays(await openParquet(files.variant), [['read', {}]], expected)
  })

  test('geometry carries its CRS and edges', needsCorpus, async () => {
    const expected = {
      'crs-default': { crs: 'OGC:CRS84' },
      'crs-geography': { crs: 'OGC:CRS84', edges: 'spherical' },
      'crs-srid': { crs: '5070', crs_type: 'srid' },
    }
    for (const [name, parameters] of Object.entries(expected)) {
      const { metadata } = (await outputFields(corpusFile(`geospatial/${name}.parquet`))).at(-1)
      assert.equal(metadata.get(NAME), 'geoarrow.wkb')
      const found = JSON.parse(metadata.get(PARAMETERS))
      for (const [key, value] of Object.entries(parameters)) assert.equal(found[key], value)
    }
  })

  test('an open file shows file and field metadata', async () => {
    const { schema, metadata } = await openParquet(files.metadata)
    const [heat, outer] = schema
    assert.deepEqual(
      [heat.metadata.get(NAME), heat.metadata.get(PARAMETERS)],
      ['example.celsius', 'v1'],
    )
    assert.deepEqual(Object.fromEntries(outer.children[0].metadata), {
      unit: 'm²',
      'PARQUET:field_id': '12',
    })
    const values = ['title', '__proto__', 'empty'].map((key) => metadata.keyValue.get(key))
    assert.deepEqual(values, ['naïve', 'kept', ''])
  })
})
