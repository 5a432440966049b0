// Listing, paging and signed reads against a real S3 server.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { setUpSeaweedFs } from '../../scripts/setup/seaweedfs.js'
import { parquetError } from '../support/errors.js'
import { importEntry } from '../support/package.js'
import { skipUnless } from '../support/skip.js'
import { createClient, startSeaweedFs } from './seaweedfs.js'
import { loadObjects } from './stores.js'
import { assertLikeDuckDb, listPaths, root } from './support.js'

const { openDataset } = await importEntry('marquetry/dataset')
const program = await setUpSeaweedFs()

describe('SeaweedFS', skipUnless(program, 'SeaweedFS needs micromamba on PATH'), () => {
  let server
  before(async () => {
    server = await startSeaweedFs(program)
  })
  after(() => server?.close())

  async function upload(objects) {
    const entries = [...objects]
    while (entries.length > 0) {
      const replies = await Promise.all(entries.splice(0, 16).map((entry) => server.put(...entry)))
      for (const reply of replies) assert.ok(reply.ok, await reply.text())
    }
  }

  function open(location, client = createClient(), urls = []) {
    const fetch = (url, init) => urls.push(url) && client.fetch(url, init)
    return openDataset(location, { endpoint: server.endpoint, fetch })
  }

  test('signed reads of escaped keys give the rows that DuckDB reads', async () => {
    await upload([
      ...loadObjects('duckdb', 'é & co+/'),
      ['é & co+/_SUCCESS', ''],
      ['é & co+.txt', 'x'],
    ])
    const dataset = await open('s3://lake/é & co+/')
    const filter = { city: { $in: ['São Paulo', '50% +1', 'a/b=c'] } }
    const where = "city IN ('São Paulo', '50% +1', 'a/b=c')"
    assertLikeDuckDb(listPaths('duckdb'), [
      {
        ipc: await dataset.read(),
        sql: `SELECT ${dataset.schema.map(({ name }) => `"${name}"`)} FROM t ORDER BY n`,
      },
      {
        ipc: await dataset.read({ columns: ['id'], filter }),
        sql: `SELECT id FROM t WHERE ${where} ORDER BY n`,
      },
    ])
  })

  test('a file is read in signed ranges', async () => {
    await upload([...loadObjects('series', 'series/')].slice(0, 3))
    const dataset = await open('s3://lake/series/**/*.parquet')
    assert.equal(await dataset.count({ filter: { id: { $gte: 15_000 } } }), 15_000)
  })

  test('a listing of over 1,000 objects takes two pages, and a partition only its files', async () => {
    const bytes = readFileSync(join(root, 'types/int8.parquet'))
    const keys = Array.from({ length: 1010 }, (_, at) => `many/k=${at % 101}/${at}.parquet`)
    await upload(keys.map((key) => [key, bytes]))
    const urls = []
    const dataset = await open('s3://lake/many', undefined, urls)
    assert.deepEqual(
      dataset.files.map(({ path }) => path),
      keys.map((key) => `s3://lake/${key}`).sort(),
    )
    assert.equal(await dataset.count({ filter: { k: 99, v: -128 } }), 10)
    assert.deepEqual(
      [urls.filter((url) => url.includes('list-type')).length, urls.length],
      [2, 2 + 1 + 10],
    )
  })

  test('no signature, a wrong one and an empty prefix are errors', async () => {
    const isDenied = parquetError('IO', /s3:\/\/lake\/many.*permission/, { status: 403 })
    await assert.rejects(openDataset('s3://lake/many', { endpoint: server.endpoint }), isDenied)
    await assert.rejects(
      open('s3://lake/many', createClient({ secretAccessKey: 'wrong' })),
      isDenied,
    )
    await assert.rejects(open('s3://lake/none/'), parquetError('IO', /No file was found/))
  })
})
