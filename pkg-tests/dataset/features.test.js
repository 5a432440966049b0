// Geometry and decryption through a dataset.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { tableFromIPC } from 'apache-arrow'
import { written } from '../encryption/files.js'
import { files } from '../geometry/oracle.js'
import { parquetError } from '../support/errors.js'
import { assertReadsAs, describeFile } from '../support/oracle.js'
import { collect } from '../support/outputs.js'
import { importEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'
import { root } from './support.js'

const { openParquet, readParquet } = await importEntry('marquetry')
const { openDataset } = await importEntry('marquetry/dataset')
const { readRows } = await importEntry('marquetry/rows')

// geometry/ holds each file's own results against Shapely and geoarrow-pyarrow.
const pathsOf = (names) => names.split(' ').map((name) => files[name])
const readEach = async (paths, options) =>
  (await Promise.all(paths.map((path) => readRows(path, options)))).flat()
const describe = (field) => [
  String(field),
  field.nullable,
  field.metadata,
  field.type.children?.map(describe),
]

test('$bbox and GeoJSON give what each file does, however it prunes', async () => {
  for (const [names, workers] of [
    ['mixed-covering mixed-1.0 mixed-statistics mixed-float-covering'],
    ['native-polygon native-polygon', 2],
    ['nested nested'],
  ]) {
    const paths = pathsOf(names)
    const dataset = await openDataset(paths, { workers })
    const box = { geometry: { $bbox: [-40, -30, 10, 20] } }
    const columns = names.startsWith('nested') ? undefined : ['id', 'geometry']
    for (const filter of [box, { $not: box }]) {
      const expected = await readEach(paths, { columns, filter })
      assert.ok(expected.length > 0)
      assert.deepEqual(await readRows(dataset, { columns, filter }), expected)
    }
    assert.equal(dataset.schema[1].geometry.bbox, undefined)
  }
})

test("a file's own box skips it", async () => {
  const dataset = await openDataset(`${root}/tiles`)
  const filter = { geometry: { $bbox: [9, 0, 11, 9] } }
  const { files } = await dataset.explain({ filter })
  assert.deepEqual(
    files.map((it) => it.prunedBy),
    ['statistics', undefined, 'statistics'],
  )
  assert.deepEqual(
    await readRows(dataset, { filter }),
    Array(11).fill({ geometry: { type: 'Point', coordinates: [10, 5] } }),
  )
  assert.equal(await dataset.count({ filter: { $not: filter } }), 22)
})

test('GeoArrow has one type for all files, and nulls for a file without the column', async () => {
  for (const [names, geometry] of [
    ['wkb-polygon wkb-multipolygon', 'multipolygon'],
    ['wkb-point promoted-multipoint', 'multipoint z'],
    ['wkb-point wkb-point', 'point'],
    ['wkb-linestring wkb-multilinestring', 'multilinestring'],
  ]) {
    const paths = pathsOf(names)
    const dataset = await openDataset([...paths, `${root}/types/int8.parquet`], { schema: 'union' })
    const columns = ['geometry']
    const [first, second] = await Promise.all(
      paths.map(async (path) => tableFromIPC(await readParquet(path, { columns, geometry }))),
    )
    const take = [first.numRows + 1, 0, first.numRows + second.numRows, 1]
    const table = tableFromIPC(await dataset.read({ columns, geometry: 'geoarrow', take }))
    assert.deepEqual(table.schema.fields.map(describe), first.schema.fields.map(describe))
    const expected = [second.get(1), first.get(0), { geometry: null }, first.get(1)]
    assert.equal(JSON.stringify(table.toArray()), JSON.stringify(expected))
  }
  const narrow = await openDataset(pathsOf('wkb-polygon wkb-multipolygon'))
  await assert.rejects(
    narrow.read({ geometry: 'geoarrow' }),
    parquetError('OUT_OF_RANGE', /./, { file: files['wkb-multipolygon'] }),
  )
  const geo = JSON.parse(tableFromIPC(await narrow.read({ limit: 0 })).schema.metadata.get('geo'))
  assert.deepEqual(
    [geo.columns.geometry.bbox, geo.columns.geometry.geometry_types],
    [undefined, []],
  )
})

test('two coordinate systems are a mismatch', async () => {
  for (const [name, message] of [
    ['projected', /CRS84.*EPSG:3857/],
    ['undeclared', /CRS84.*an unknown system/],
  ]) {
    const opening = openDataset(pathsOf(`wkb-polygon ${name}`), { schema: 'union' })
    await assert.rejects(opening, parquetError('SCHEMA_MISMATCH', message))
  }
})

for (const workers of [undefined, 2]) {
  test(`encrypted files read as their plain twin, with ${workers ?? 'no'} workers`, async () => {
    for (const { path, plain, decryption } of [written.uniform, written.columns, written.signed]) {
      const dataset = await openDataset([path, slowSource(path)], { decryption, workers })
      const numRows = (await describeFile(plain)).rowGroups.reduce((sum, it) => sum + it.numRows, 0)
      const rows = [...Array(2 * numRows).keys()].map((row) => row % numRows)
      await assertReadsAs(await collect(dataset.stream()), plain, { rows, valuesOnly: true })
      const orderBy = Object.keys(decryption.columnKeys)[0] ?? dataset.schema[0].name
      const options = {
        columns: [],
        orderBy: { column: orderBy, descending: true },
        limit: 5,
        rowNumber: 'n',
      }
      assert.deepEqual(
        await readRows(dataset, options),
        await readRows(await openDataset([plain, plain]), options),
      )
    }
  })
}

test('only the keys that a read needs are asked for, and a wrong one names its file', async () => {
  const { path, plain, decryption } = written.columns
  const { footerKey, columnKeys } = decryption
  const asked = new Set()
  const getKey = (_, column) => asked.add(column) && (column ? columnKeys[column] : footerKey)
  const dataset = await openDataset([path, path], { decryption: { getKey } })
  assert.equal(await dataset.count(), 2 * (await openParquet(plain)).numRows)
  const [column] = Object.keys(columnKeys)
  await dataset.count({ filter: { [column]: { $ne: null } } })
  assert.deepEqual([...asked], [undefined, column])
  const mixed = await openDataset([path, plain], { decryption })
  await assert.rejects(mixed.read(), parquetError('DECRYPTION', /./, { file: plain }))
  await assert.rejects(openDataset([path]), parquetError('ENCRYPTED', /./, { file: path }))
})
