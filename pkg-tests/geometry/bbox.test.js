import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { describe, test } from 'node:test'
import { corpusFile, needsCorpus } from '../support/corpus.js'
import { parquetError } from '../support/errors.js'
import { importCoreEntry } from '../support/package.js'
import { slowSource } from '../support/sources.js'
import { ask, files, named, seededBoxes } from './oracle.js'

const { openParquet } = await importCoreEntry('marquetry')
const { readColumns } = await importCoreEntry('marquetry/rows')

const apache = (name) => corpusFile(`geospatial/${name}.parquet`)
const within = ($bbox, column = 'geometry') => ({ [column]: { $bbox } })
const upTo = (count) => [...Array(count).keys()]

async function findRows(file, filter, options) {
  const read = { columns: [], rowNumber: 'row', int64: 'float64', filter, ...options }
  return [...(await readColumns(file, read)).columns.row]
}

/** The rows, which must not depend on pruning. */
async function findBothWays(file, filter) {
  const rows = await findRows(file, filter)
  assert.deepEqual(rows, await findRows(file, filter, { pruning: false }), JSON.stringify(filter))
  return rows
}

/** Boxes that touch a geometry's box at a corner, and that just miss it. */
function touchingBoxes(bounds) {
  const some = bounds.filter((_, row) => row % Math.ceil(bounds.length / 2) === 0)
  const extremes = [0, 1, 2, 3].map((side) =>
    bounds.reduce((best, it) => (it[side] < best[side] === side < 2 ? it : best)),
  )
  return [...some, ...extremes].flatMap(([west, south, east, north]) => [
    [west - 1, south - 1, west, south],
    [east, north, east + 1, north + 1],
    [east + 1e-9, south, east + 1, north],
  ])
}

async function assertMatchesShapely(path) {
  const bounds = await ask('bounds', path)
  const extent = [Math.min, Math.min, Math.max, Math.max].map((pick, side) =>
    pick(...bounds.map((box) => box[side] + (side < 2 ? -1 : 1))),
  )
  const boxes = [...seededBoxes(extent, 15, extent), ...touchingBoxes(bounds)]
  const { count, nulls, rows } = await ask('meeting', path, { boxes })
  assert.ok(rows.some((found) => found.length > 0))
  const file = await openParquet(path)
  for (const [at, box] of boxes.entries()) {
    assert.deepEqual(await findBothWays(file, within(box)), rows[at], `${box}`)
    if (at % 8 !== 4) continue
    const out = new Set([...rows[at], ...nulls])
    const others = upTo(count).filter((row) => !out.has(row))
    assert.deepEqual(await findBothWays(file, { $not: within(box) }), others, `not ${box}`)
    const either = [...new Set([...rows[at], ...rows[at - 1]])].sort((a, b) => a - b)
    const $or = [within(box), within(boxes[at - 1])]
    assert.deepEqual(await findBothWays(file, { $or }), either, `${box} or the one before`)
  }
}

describe('seeded boxes find the rows that Shapely does', () => {
  for (const name of named(/^(mixed|native|wrap|rounded|damaged)-/))
    test(name, () => assertMatchesShapely(files[name]))
  const names = ['default', 'srid', 'projjson', 'arbitrary-value'].map((name) => `crs-${name}`)
  for (const name of ['geospatial', 'geospatial-with-nan', 'geography-points', ...names])
    test(`Apache's ${name}`, needsCorpus, () => assertMatchesShapely(apache(name)))
})

describe('on the globe, the box is that of the geodesics', () => {
  async function assertFollowsGeodesics(path, ellipsoid, margin, column = 'geometry') {
    const poles = [-90, 89.9].map((south) => [10, south, 11, south + 0.1])
    const boxes = [...seededBoxes('globe', 45), ...poles]
    const expected = await ask('meeting_on_globe', path, { column, boxes, ellipsoid, margin })
    assert.ok(expected.some(({ sure }) => sure.length > 0))
    const file = await openParquet(path)
    for (const [at, { sure, near }] of expected.entries()) {
      const rows = await findBothWays(file, within(boxes[at], column))
      const lost = sure.filter((row) => !rows.includes(row))
      const extra = rows.filter((row) => !near.includes(row))
      assert.deepEqual({ lost, extra }, { lost: [], extra: [] }, `${boxes[at]}`)
    }
  }
  for (const name of named(/^sphere-/))
    test(name, () => assertFollowsGeodesics(files[name], 'sphere', 0.01))
  test('ellipsoid', () => assertFollowsGeodesics(files.ellipsoid, 'WGS84', 0.1))
  for (const name of ['geography-lines', 'geography-polygons'])
    test(`Apache's ${name}`, needsCorpus, () =>
      assertFollowsGeodesics(apache(name), 'sphere', 0.01),
    )
  test("Apache's crs-geography", needsCorpus, () =>
    assertFollowsGeodesics(apache('crs-geography'), 'sphere', 0.01, 'geography'),
  )
})

describe('pruning', () => {
  const VIEW = [10, 10, 30, 30]
  async function countCandidates(path, box) {
    const { rowGroups } = await (await openParquet(path)).explain({ filter: within(box) })
    return rowGroups.reduce((sum, { candidateRows }) => sum + candidateRows, 0)
  }

  // Of 2,000 rows in groups of 250 and pages of 25. The view has about 1% of them.
  for (const [name, most] of Object.entries({
    'mixed-statistics': 750,
    'mixed-covering': 125,
    'mixed-float-covering': 125,
    'native-point': 125,
    'native-multipolygon': 125,
  })) {
    test(`${name} leaves at most ${most} rows`, async () => {
      const candidates = await countCandidates(files[name], VIEW)
      assert.ok(candidates > 0 && candidates <= most, `${candidates}`)
    })
  }

  test("by the file's own box, which may cross the antimeridian", async () => {
    assert.equal(await countCandidates(files['mixed-1.0'], VIEW), 2000)
    assert.equal(await countCandidates(files['mixed-1.0'], [0, 85, 10, 90]), 0)
    assert.equal(await countCandidates(files['wrap-points'], [-100, -5, 100, 5]), 0)
  })

  test('not by a bound that is NaN, or by bounds that cross', async () => {
    const path = files['mixed-statistics']
    const { bbox } = (await openParquet(path)).schema[1].geometry
    const [everything] = (await ask('meeting', path, { boxes: [bbox] })).rows
    for (const [side, damaged] of [
      [0, NaN],
      [3, NaN],
      [1, 1000],
      [3, -1000],
      [0, Infinity],
    ]) {
      const bytes = readFileSync(path)
      bytes.writeDoubleLE(
        damaged,
        bytes.lastIndexOf(Buffer.from(Float64Array.of(bbox[side]).buffer)),
      )
      assert.deepEqual(await findRows(await openParquet(bytes), within(bbox)), everything)
    }
  })

  test('by the statistics of GEOGRAPHY', needsCorpus, async () => {
    for (const name of ['points', 'lines', 'polygons']) {
      const path = apache(`geography-${name}`)
      const { numRows } = await openParquet(path)
      assert.ok((await countCandidates(path, VIEW)) < numRows / 3, name)
    }
  })

  test("a covering's statistics are fetched, and its values never", async () => {
    const file = await openParquet(slowSource(files['mixed-covering']))
    const { ranges } = await file.explain({ columns: ['id'], filter: within(VIEW) })
    const chunks = file.metadata.rowGroups.flatMap((_, index) => file.columnChunks(index))
    const touched = chunks.filter(({ offset, compressedSize }) =>
      ranges.some(({ start, end }) => start < offset + compressedSize && end > offset),
    )
    assert.deepEqual([...new Set(touched.map(({ path }) => path[0]))], ['id', 'geometry'])
  })
})

describe('with the other options', async () => {
  const box = [100, -50, -100, 50]
  const filter = within(box)
  const { openParquet: openInWorkers } = await importCoreEntry('marquetry/worker')

  for (const name of ['mixed-covering', 'mixed-dictionary', 'native-polygon']) {
    test(name, async () => {
      const [rows] = (await ask('meeting', files[name], { boxes: [box] })).rows
      const file = await openParquet(slowSource(files[name]))
      assert.equal(await file.count({ filter }), rows.length)
      assert.deepEqual(await findRows(file, filter, { offset: 70, limit: 9 }), rows.slice(70, 79))
      const orderBy = { column: 'id', descending: true }
      assert.deepEqual(
        await findRows(file, filter, { orderBy, limit: 9 }),
        rows.slice(-9).reverse(),
      )
      const take = upTo(300).map((at) => (at * 811) % 2000)
      const taken = take.filter((row) => rows.includes(row))
      assert.deepEqual(await findRows(file, filter, { take }), taken)
      const either = upTo(2000).filter((row) => row < 300 || rows.includes(row))
      assert.deepEqual(await findBothWays(file, { $or: [filter, { id: { $lt: 300 } }] }), either)
      const both = { ...filter, id: { $gte: 1000 } }
      assert.deepEqual(
        await findBothWays(file, both),
        rows.filter((row) => row >= 1000),
      )
      assert.deepEqual(await findRows(await openInWorkers(files[name]), filter), rows)
    })
  }

  test('in a struct and in a list', async () => {
    const file = await openParquet(files.nested)
    const find = async (column) =>
      (await ask('meeting', files.nested, { column, boxes: [box] })).rows[0]
    assert.deepEqual(await findBothWays(file, within(box, 'site.shape')), await find('site.shape'))
    const lists = new Set((await find('stops.[]')).map((element) => element >> 2))
    assert.deepEqual(await findBothWays(file, { stops: { $any: { $bbox: box } } }), [...lists])
  })
})

test('a box without bounds has every geometry that is not empty', async () => {
  const filter = within([-Infinity, -Infinity, Infinity, Infinity])
  for (const name of ['mixed-covering', 'native-point']) {
    const rows = await findBothWays(await openParquet(files[name]), filter)
    assert.equal(rows.length, (await ask('bounds', files[name])).length)
  }
})

test('a wrong box or column is INVALID_OPTION', async () => {
  const file = await openParquet(files['mixed-covering'])
  const wrong = [null, '0,0,1,1', [0, 0, 1], [0, 0, 1, 1, 2, 2], [0, 0, '1', 1], [0, NaN, 1, 1]]
  for (const box of [...wrong, [0, 1, 1, 0]]) {
    const error = parquetError('INVALID_OPTION', /filter\.geometry\.\$bbox must be four numbers/)
    await assert.rejects(file.count({ filter: within(box) }), error)
  }
  for (const column of ['id', 'bbox']) {
    const error = parquetError('INVALID_OPTION', /needs a geometry column/)
    await assert.rejects(file.count({ filter: within([0, 0, 1, 1], column) }), error)
  }
})
