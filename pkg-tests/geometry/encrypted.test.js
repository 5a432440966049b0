// Points (0 0 7) to (499 0 7) in two row groups. They and their covering each have their own key.
import assert from 'node:assert/strict'
import { test } from 'node:test'
import { parquetError } from '../support/errors.js'
import { importCoreEntry } from '../support/package.js'
import { files } from './oracle.js'

const { openParquet } = await importCoreEntry('marquetry')
const { readRows } = await importCoreEntry('marquetry/rows')

const getKey = (metadata) => Buffer.from(JSON.parse(Buffer.from(metadata)).wrappedDEK, 'base64')
const filter = { geometry: { $bbox: [10, 0, 12, 0] } }

test('the types and the box in encrypted statistics count once their key is at hand', async () => {
  const file = await openParquet(files.encrypted, { decryption: { getKey } })
  assert.deepEqual(
    await readRows(file, { columns: ['geometry'], geometry: 'geoarrow', take: [5] }),
    [{ geometry: { type: 'Point', coordinates: [5, 0, 7] } }],
  )
  const { types, bbox } = file.schema[1].geometry
  assert.deepEqual({ types, bbox }, { types: ['Point Z'], bbox: [0, 0, 499, 0] })
})

test('a covering prunes with its key, and $bbox does without', async () => {
  const countCandidates = async (file) =>
    (await file.explain({ columns: [], filter })).rowGroups[0].candidateRows
  assert.equal(
    await countCandidates(await openParquet(files.encrypted, { decryption: { getKey } })),
    25,
  )

  const refuse = (metadata, column) => {
    if (column?.startsWith('box.')) throw new Error('Access denied')
    return getKey(metadata)
  }
  const file = await openParquet(files.encrypted, { decryption: { getKey: refuse } })
  assert.equal(await file.count({ filter }), 3)
  assert.equal(await countCandidates(file), 250)
  await assert.rejects(file.read({ filter }), parquetError('ENCRYPTED'))
})
