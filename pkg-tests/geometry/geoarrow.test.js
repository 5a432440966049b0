import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { describe, test } from 'node:test'
import { corpusFile, needsCorpus } from '../support/corpus.js'
import { parquetError } from '../support/errors.js'
import { collect, joinBatches } from '../support/outputs.js'
import { importCoreEntry, importEntry } from '../support/package.js'
import { ask, files, named } from './oracle.js'

const { openParquet, readParquet, readParquetSync } = await importEntry('marquetry')
const { readColumns, readRows } = await importCoreEntry('marquetry/rows')
const workers = await importCoreEntry('marquetry/worker')

const apache = (name) => corpusFile(`geospatial/${name}.parquet`)
const geoarrow = { geometry: 'geoarrow' }

/** Has geoarrow-pyarrow read the output back, and checks some facts of its type. */
async function assertReadsBack(body, path, { column, rows, ...facts } = {}) {
  const found = await ask('compare', path, { body, column, rows })
  assert.deepEqual(found, { ...found, ...facts, difference: null })
}

describe('geoarrow-pyarrow reads back the geometries of', () => {
  for (const name of named(/^(wkb|promoted)-/)) {
    test(name, async () => {
      const [source, kind] = name.split('-')
      await assertReadsBack(await readParquet(files[name], geoarrow), files[name], {
        name: `geoarrow.${kind}`,
        dimensions: source === 'wkb' ? 'XY' : 'XYZ',
        layout: 'INTERLEAVED',
        edges: 'PLANAR',
        crs: 'OGC:CRS84',
      })
    })
  }

  for (const name of named(/^native-/)) {
    test(`${name}, which is tagged and stays as stored`, async () => {
      const facts = { layout: 'SEPARATED', crs: 'OGC:CRS84' }
      await assertReadsBack(await readParquet(files[name]), files[name], facts)
      assert.deepEqual(await readParquet(files[name], geoarrow), await readParquet(files[name]))
    })
  }

  for (const [name, geometry, facts] of [
    ['projected', 'geoarrow', { crs: 'EPSG:3857' }],
    ['wkb-point', 'multipoint', { name: 'geoarrow.multipoint' }],
    ['undeclared', 'polygon', { crs: null, dimensions: 'XY' }],
    ['undeclared-z', 'point z', { dimensions: 'XYZ' }],
    ['undeclared-z', 'multipoint zm', { dimensions: 'XYZM' }],
    ['sphere-covering', 'linestring', { edges: 'SPHERICAL', crs: 'OGC:CRS84' }],
    ['sphere-native', 'wkb', { edges: 'SPHERICAL' }],
    ['ellipsoid', 'linestring', { edges: 'KARNEY' }],
  ]) {
    test(`${name} as '${geometry}'`, async () =>
      assertReadsBack(await readParquet(files[name], { geometry }), files[name], facts))
  }

  test('columns in a struct and in a list', async () => {
    const ipc = await readParquet(files.nested, geoarrow)
    for (const column of ['geometry', 'site.shape', 'stops.[]'])
      await assertReadsBack(ipc, files.nested, { column, name: 'geoarrow.polygon' })
  })

  test("each of Apache's types and dimensions", needsCorpus, async () => {
    const path = apache('geospatial')
    const { group: groups } = (await readColumns(path, { columns: ['group'] })).columns
    const chosen = new Set(groups.filter((it) => /^(multi)?(point|linestring|polygon)/.test(it)))
    assert.equal(chosen.size, 24)
    for (const group of chosen) {
      const [kind, more = ''] = group.split('-')
      const rows = [...groups.keys()].filter((row) => groups[row] === group)
      const ipc = await readParquet(path, { filter: { group }, geometry: `${kind} ${more}`.trim() })
      // The file declares all dimensions of every kind.
      await assertReadsBack(ipc, path, { rows, dimensions: `XY${more.toUpperCase() || 'ZM'}` })
    }
  })

  test("Apache's geography", needsCorpus, async () => {
    for (const path of ['points', 'lines', 'polygons'].map((it) => apache(`geography-${it}`)))
      await assertReadsBack(await readParquet(path, geoarrow), path, { edges: 'SPHERICAL' })
  })
})

test("the lists have GeoArrow's names, and only the outermost has nulls", async () => {
  const path = files['wkb-multipolygon']
  await assertReadsBack(await readParquet(path, geoarrow), path, {
    storage:
      'list<polygons: list<rings: list<vertices: fixed_size_list<xy: double not null>[2] not null> not null> not null>',
  })
})

describe('with the other options', () => {
  for (const name of ['wkb-point', 'repeated']) {
    test(name, async () => {
      const path = files[name]
      const file = await openParquet(path)
      const check = async (options, rows) =>
        assertReadsBack(await file.read({ ...geoarrow, ...options }), path, { rows })
      const take = Array.from({ length: 200 }, (_, at) => (at * 811) % 1000)
      await check({ take, dictionary: true, binaryAsString: true }, take)
      await check({ orderBy: { column: 'id', descending: true }, limit: 3 }, [1999, 1998, 1997])
      await check({ limit: 0, rowNumber: 'row' }, [])
      const $bbox = [100, -90, -100, 0]
      const [rows] = (await ask('meeting', path, { boxes: [$bbox] })).rows
      const options = { ...geoarrow, filter: { geometry: { $bbox } }, batchSize: 37 }
      await check(options, rows)
      await assertReadsBack(joinBatches(await collect(file.batches(options))), path, { rows })
      await assertReadsBack(await collect(file.stream(options)), path, { rows })
      await assertReadsBack(readParquetSync(path, options), path, { rows })
      const inWorkers = await workers.readParquet(path, { ...options, dictionary: true })
      await assertReadsBack(inWorkers, path, { rows })
    })
  }
})

test('a dataset skips the files whose own box is missed', async () => {
  const { openDataset } = await importEntry('marquetry/dataset')
  const paths = [files['wrap-points'], files['wkb-point'], files['rounded-box']]
  const $bbox = [-100, -9, -2, 5]
  const options = { filter: { geometry: { $bbox } }, geometry: 'point' }
  const dataset = await openDataset(paths)
  const pruned = (await dataset.explain(options)).files.map(({ prunedBy }) => prunedBy)
  assert.deepEqual(pruned, ['statistics', undefined, 'statistics'])

  const [rows] = (await ask('meeting', paths[1], { boxes: [$bbox] })).rows
  const body = await dataset.read(options)
  assert.equal((await ask('compare', paths[1], { body, rows })).difference, null)
  const geometries = await ask('geojson', paths[1])
  const found = await readRows(dataset, { filter: options.filter })
  assert.deepEqual(
    found,
    rows.map((id) => ({ id: BigInt(id), geometry: geometries[id] })),
  )
})

describe('refusals', () => {
  for (const [name, geometry, code, message] of [
    ['mixed-1.0', 'geoarrow', 'INVALID_OPTION', /Name one/],
    ['undeclared', 'geoarrow', 'INVALID_OPTION', /Name one/],
    ['damaged-upside-down', 'geoarrow', 'INVALID_OPTION', /Name one/],
    ['wkb-polygon', 'point', 'OUT_OF_RANGE', /does not fit/],
    ['promoted-multipolygon', 'polygon', 'OUT_OF_RANGE', /does not fit/],
    ['undeclared-z', 'point', 'OUT_OF_RANGE', /Z or M/],
    ['undeclared-z', 'point m', 'OUT_OF_RANGE', /Z or M/],
  ]) {
    test(`${name} as '${geometry}' is ${code}`, () =>
      assert.rejects(
        readParquet(files[name], { geometry }),
        parquetError(code, message, { column: 'geometry' }),
      ))
  }

  test('an unknown type is INVALID_OPTION', async () => {
    for (const geometry of ['Point', 'geometrycollection', 'point xy', ['point']]) {
      const error = parquetError('INVALID_OPTION', /geometry must be/)
      await assert.rejects(readParquet(files['wkb-point'], { geometry }), error)
    }
  })

  test('a column that is not selected needs no type', async () => {
    const [path, columns] = [files['mixed-1.0'], ['id']]
    assert.deepEqual(
      await readParquet(path, { columns, ...geoarrow }),
      await readParquet(path, { columns }),
    )
  })
})

describe("rows give Shapely's GeoJSON", () => {
  const geometriesOf = async (source, options) =>
    (await readRows(source, options)).map(({ geometry }) => geometry)

  for (const name of named(/^native-/)) {
    test(`for ${name}`, async () =>
      assert.deepEqual(await geometriesOf(files[name]), await ask('geojson', files[name])))
  }

  test('for GeoArrow', async () => {
    for (const path of [files['wkb-point'], files['wkb-multipolygon']])
      assert.deepEqual(await geometriesOf(path, geoarrow), await ask('geojson', path))
  })

  test('for mixed types, from each entry', async () => {
    const path = files['mixed-dictionary']
    const expected = await ask('geojson', path)
    for (const entry of ['marquetry', 'marquetry/slim', 'marquetry/worker']) {
      const file = await (await importEntry(entry)).openParquet(path)
      assert.deepEqual(await geometriesOf(file), expected, entry)
    }
  })

  test('for the values of a map whose keys are selected', async () => {
    const [map] = await geometriesOf(files.map, { columns: ['geometry.key'], limit: 1 })
    const polygons = await ask('geojson', files.nested, { column: 'stops.[]' })
    assert.deepEqual([...map.values()], polygons.slice(0, 4))
  })

  test('but not for a part of a native column', async () => {
    const path = files['native-point']
    const [{ coordinates }] = await ask('geojson', path)
    const read = await geometriesOf(path, { columns: ['geometry.y'], limit: 1 })
    assert.deepEqual(read, [{ y: coordinates[1] }])
  })
})

describe('the schema', () => {
  const describeColumn = async (path) =>
    (await openParquet(path)).schema.find(({ geometry }) => geometry)?.geometry
  async function findExtent(path) {
    const bounds = await ask('bounds', path)
    const picks = [Math.min, Math.min, Math.max, Math.max]
    return picks.map((pick, side) => pick(...bounds.map((box) => box[side])))
  }

  test('has what GeoParquet declares', async () => {
    const { crs, ...rest } = await describeColumn(files.projected)
    assert.deepEqual(crs.id, { authority: 'EPSG', code: 3857 })
    const bbox = await findExtent(files.projected)
    assert.deepEqual(rest, {
      encoding: 'wkb',
      types: ['Polygon'],
      edges: 'planar',
      bbox,
      primary: true,
    })
    assert.equal((await describeColumn(files.undeclared)).crs, null)
    assert.deepEqual((await describeColumn(files['wrap-points'])).bbox, [170, -10, -170, 10])
  })

  test('has what the statistics of all row groups say', async () => {
    const path = files['promoted-multipoint']
    assert.deepEqual(await describeColumn(path), {
      encoding: 'wkb',
      types: ['Point', 'MultiPoint', 'Point Z', 'MultiPoint Z'],
      crs: 'OGC:CRS84',
      edges: 'planar',
      bbox: await findExtent(path),
    })
  })

  test('has the types and the box despite a row group without a box', async () => {
    for (const [name, bbox] of [
      ['group-of-empties', [1, 2, 3, 4]],
      ['group-of-nulls', [2048, 1, 2049, 1]],
    ]) {
      const found = await describeColumn(files[name])
      assert.deepEqual({ types: found.types, bbox: found.bbox }, { types: ['Point'], bbox })
      await assertReadsBack(await readParquet(files[name], geoarrow), files[name])
    }
  })

  test('keeps the curved edges of a GEOGRAPHY whose CRS is damaged', async () => {
    const bytes = readFileSync(files['geography-projjson'])
    bytes.write('?', bytes.indexOf('"GeographicCRS"'))
    const { crs, edges } = await describeColumn(bytes)
    assert.deepEqual({ crs, edges }, { crs: null, edges: 'spherical' })
  })

  test("has the facts of Apache's files", needsCorpus, async () => {
    assert.equal((await describeColumn(apache('geospatial'))).types.length, 28)
    assert.equal((await describeColumn(apache('crs-projjson'))).crs.id.code, 5070)
    const { edges, bbox } = await describeColumn(apache('geography-polygons'))
    assert.deepEqual({ edges, bbox }, { edges: 'spherical', bbox: [-180, -90, 180, 90] })
  })

  test('tags a native column as a read does', async () => {
    const [id, { dataType, metadata, geometry }] = (await openParquet(files['native-untagged']))
      .schema
    assert.equal(id.geometry, undefined)
    assert.equal(geometry.encoding, 'polygon')
    assert.equal(dataType.extension, 'geoarrow.polygon')
    assert.equal(metadata.get('ARROW:extension:metadata'), '{"crs":"OGC:CRS84"}')
  })

  test('leaves out what is damaged, and the column still converts', async () => {
    for (const name of named(/^damaged-(box|covering|paths|deep)/)) {
      const { types, bbox, edges } = await describeColumn(files[name])
      assert.deepEqual({ types, bbox, edges }, { types: [], bbox: undefined, edges: 'planar' })
      await assertReadsBack(await readParquet(files[name], { geometry: 'polygon' }), files[name])
    }
  })

  test("is the user's to change", async () => {
    const file = await openParquet(files['wkb-point'])
    const filter = { geometry: { $bbox: [10, 10, 50, 50] } }
    const before = await file.read({ ...geoarrow, filter })
    file.schema[1].geometry.bbox.fill(0)
    file.schema[1].geometry.types.fill('Polygon')
    assert.deepEqual(await file.read({ ...geoarrow, filter }), before)
  })
})
