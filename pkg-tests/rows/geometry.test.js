import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { corpusFile, listCorpus, needsCorpus } from '../support/corpus.js'
import { parquetError } from '../support/errors.js'
import { importEntry } from '../support/package.js'
import { expectRows, fromHex, writeCells, writeQueries } from './python.js'
import { parseWkt } from './wkt.js'

const { readParquet } = await importEntry('marquetry')
const { readRows } = await importEntry('marquetry/rows')

/** Doubles, little-endian. */
const [ONE, TWO, THREE] = ['000000000000f03f', '0000000000000040', '0000000000000840']
const POINT = `0101000000${ONE}${TWO}`
const BIG_ENDIAN_POINT = '00000000013ff00000000000004000000000000000'

const VALID = {
  [BIG_ENDIAN_POINT]: 'POINT (1 2)',
  [`000000000400000002${POINT}${BIG_ENDIAN_POINT}`]: 'MULTIPOINT ((1 2), (1 2))',
  [`0101000080${ONE}${TWO}${THREE}`]: 'POINT Z (1 2 3)',
  [`0101000040${ONE}${TWO}${THREE}`]: 'POINT M (1 2 3)',
  [`0101000020e6100000${ONE}${TWO}`]: 'POINT (1 2)',
}
const INVALID = {
  empty: ['', 'CORRUPT', /ends early/],
  cut: [POINT.slice(0, -2), 'CORRUPT', /ends early/],
  trailing: [`${POINT}00`, 'CORRUPT', /follow its end/],
  'byte order': [`02${POINT.slice(2)}`, 'CORRUPT', /byte order/],
  type: ['0163000000', 'CORRUPT', /type is unknown/],
  'huge count': ['0102000000ffffffff', 'CORRUPT', /ends early/],
  'huge count of rings': ['0103000000ffffff7f', 'CORRUPT', /ends early/],
  'huge count of parts': ['010600000000000010', 'CORRUPT', /ends early/],
  'wrong part': [`010500000001000000${POINT}`, 'CORRUPT', /part of another type/],
  curve: ['010800000000000000', 'UNSUPPORTED', /a curve/],
  deep: [`${'010700000001000000'.repeat(50_000)}${POINT}`, 'LIMIT', /limits\.depth/],
}
const EVERYWHERE = { cell: { $bbox: [-180, -90, 180, 90] } }
const files = writeCells('wkb', {
  valid: Object.keys(VALID),
  ...Object.fromEntries(Object.entries(INVALID).map(([name, [hex]]) => [name, [hex]])),
})

test('GeoParquet in both byte orders and in extended WKB, even under binaryAsString', async () => {
  const wanted = Object.values(VALID).map((text) => ({ cell: parseWkt(text) }))
  assert.deepEqual(wanted[0].cell, { type: 'Point', coordinates: [1, 2] })
  assert.deepEqual(await readRows(files.valid), wanted)
  assert.deepEqual(await readRows(files.valid, { binaryAsString: true }), wanted)
})

test("a `geo` key that is not GeoParquet's leaves bytes", async () => {
  const { point } = writeCells('bad-geo', { point: [POINT] })
  assert.deepEqual(await readRows(point), [{ cell: fromHex(POINT) }])
})

for (const [name, [, code, message]] of Object.entries(INVALID)) {
  test(`bad WKB (${name}) is ${code}`, () =>
    assert.rejects(readRows(files[name]), parquetError(code, message, { column: 'cell' })))
}

test('bad WKB is CORRUPT in $bbox and GeoArrow too', async () => {
  const types = {
    '0102': 'linestring',
    '0103': 'polygon',
    '0105': 'multilinestring',
    '0106': 'multipolygon',
  }
  for (const [name, [hex, code, message]] of Object.entries(INVALID)) {
    if (code !== 'CORRUPT') continue
    const geometry = types[hex.slice(0, 4)] ?? 'point'
    for (const options of [{ geometry }, { filter: EVERYWHERE }]) {
      const error = parquetError(code, message, { column: 'cell', rowGroup: 0 })
      await assert.rejects(readParquet(files[name], options), error)
    }
  }
})

test('a curve fits no GeoArrow type and has no box, while any depth has one', async () => {
  await assert.rejects(
    readParquet(files.curve, { geometry: 'linestring' }),
    parquetError('OUT_OF_RANGE'),
  )
  await assert.rejects(
    readParquet(files.curve, { filter: EVERYWHERE }),
    parquetError('UNSUPPORTED'),
  )
  const options = { columns: [], rowNumber: 'row', filter: EVERYWHERE }
  assert.deepEqual(await readRows(files.deep, options), [{ row: 0n }])
})

test('without a limit on depth, a full stack is LIMIT', () =>
  assert.rejects(readRows(files.deep, { limits: { depth: Infinity } }), parquetError('LIMIT')))

describe("Apache's geospatial files", needsCorpus, () => {
  const names = listCorpus('.parquet').filter((name) => name.startsWith('geospatial'))
  const columnOf = (name) => (name.includes('crs-geography') ? 'geography' : 'geometry')
  const query = (name) => `SELECT ST_AsText(${columnOf(name)}) AS text FROM '${corpusFile(name)}'`
  const texts = writeQueries(Object.fromEntries(names.map((name, at) => [at, query(name)])))
  const expected = expectRows(Object.values(texts))

  for (const [at, name] of names.entries()) {
    test(`${name} reads as in DuckDB`, async () => {
      const rows = await readRows(corpusFile(name))
      assert.deepEqual(
        rows.map((row) => row[columnOf(name)]),
        expected
          .get(texts[at])()
          .map(({ text }) => text && parseWkt(text)),
      )
    })
  }
})
