import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { attempt, makeFolder, marquetry } from '../cli/bin.js'
import { quirk } from '../support/files.js'
import { ask, files } from './oracle.js'

const BOX = [-120.5, -30, -20, 30]

test('--bbox and $bbox count what Shapely does', async () => {
  const path = files['mixed-covering']
  const [{ length }] = (await ask('meeting', path, { boxes: [BOX] })).rows
  for (const args of [
    ['--bbox', BOX.join()],
    ['--filter', JSON.stringify({ geometry: { $bbox: BOX } })],
  ])
    assert.equal(await marquetry('count', path, ...args), `${length}\n`)
})

test('--format geojson gives a FeatureCollection, with the geometry even if it is not selected', async () => {
  const args = ['--format', 'geojson', '--columns', 'id']
  for (const path of [files['mixed-covering'], files['native-multipolygon']]) {
    const [rows] = (await ask('meeting', path, { boxes: [BOX] })).rows
    const geometries = await ask('geojson', path)
    assert.deepEqual(JSON.parse(await marquetry('cat', path, ...args, `--bbox=${BOX}`)), {
      type: 'FeatureCollection',
      features: rows.map((id) => ({
        type: 'Feature',
        geometry: geometries[id],
        properties: { id },
      })),
    })
  }
  const none = await marquetry('head', files['wkb-point'], ...args, '-n', '0')
  assert.deepEqual(JSON.parse(none), { type: 'FeatureCollection', features: [] })
})

test('GDAL reads a converted file, with its coordinate system', async () => {
  const output = join(makeFolder(), 'shapes.geojson')
  await marquetry('convert', files.projected, output)
  const found = await ask('compare_features', files.projected, { output })
  assert.deepEqual(found, { crs: 'EPSG:3857', isSame: true })
})

test('--geometry converts to GeoArrow', async () => {
  const [path, output] = [files['wkb-polygon'], join(makeFolder(), 'shapes.arrows')]
  await marquetry('convert', path, output, '--geometry', 'multipolygon')
  const { name, difference } = await ask('compare', path, { body: readFileSync(output) })
  assert.deepEqual([name, difference], ['geoarrow.multipolygon', null])
})

test('meta lists the geometry columns', async () => {
  assert.match(
    await marquetry('meta', files['wrap-points']),
    /^geometry +wkb +Point +OGC:CRS84 +planar +170,-10,-170,10$/m,
  )
  assert.match(await marquetry('meta', files.projected), /Polygon +EPSG:3857/)
  const { geometry } = JSON.parse(await marquetry('meta', files.nested, '--json'))
  assert.deepEqual(Object.keys(geometry), ['geometry', 'stops.element', 'site.shape'])
  assert.deepEqual(geometry['site.shape'].types, ['Polygon'])
})

test('a wrong box, or a file without geometry, is wrong usage', async () => {
  for (const [message, path, ...args] of [
    [/WEST,SOUTH,EAST,NORTH/, files.projected, '--bbox', '1,,3,4'],
    [/--bbox needs a geometry column/, quirk('fastparquet'), '--bbox', '1,2,3,4'],
    [/geojson needs a geometry column/, quirk('fastparquet'), '--format', 'geojson'],
  ]) {
    const { code, stderr, stdout } = await attempt('cat', path, ...args)
    assert.deepEqual({ code, stdout }, { code: 2, stdout: '' })
    assert.match(stderr, message)
  }
})
