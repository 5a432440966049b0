import assert from 'node:assert/strict'
import { test } from 'node:test'
import { importEntry } from '../support/package.js'
import { ask, files } from './oracle.js'

const { openDataset } = await importEntry('marquetry/dataset')
const { readRows } = await importEntry('marquetry/rows')

test('a dataset skips the files whose own box is missed', async () => {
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
