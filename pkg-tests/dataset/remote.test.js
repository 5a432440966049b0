// s3://, gs:// and hf://, against the servers of stores.js. seaweedfs.test.js has a real one.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { withHeaders } from '../remote/host.js'
import { parquetError } from '../support/errors.js'
import { importEntry } from '../support/package.js'
import { hostBucket, hostHub, loadObjects } from './stores.js'
import { assertLikeDuckDb, listPaths, root } from './support.js'

const { openDataset } = await importEntry('marquetry/dataset')

const small = readFileSync(join(root, 'types/int8.parquet'))
const holding = (...keys) => new Map(keys.map((key) => [key, small]))
const pathsOf = (dataset) => dataset.files.map(({ path }) => path)
const TOKEN = { requestInit: { headers: { authorization: 'Bearer made-up' } } }
const onListing = (change) => (request, reply) =>
  (request.isListing && change(reply, request)) || reply
const rewrite = (from, to) =>
  onListing((reply) => ({ ...reply, body: Buffer.from(String(reply.body).replace(from, to)) }))

test('a bucket, a repository and a list of URLs give the rows of their folder', async (t) => {
  const objects = loadObjects('pyarrow', 'trips & co/')
  for (const key of ['trips & co/_SUCCESS', 'trips & co/.a.crc', 'trips & company/0.parquet'])
    objects.set(key, Buffer.from('no Parquet'))
  objects.set('trips & co/year=2024/', Buffer.of())
  const [bucket, hub] = [await hostBucket(t, objects), await hostHub(t, objects)]
  const urls = [...loadObjects('pyarrow', 'trips & co/').keys()].map(
    (key) =>
      `${bucket.origin}/lake/${key.split('/').map(encodeURIComponent).join('/')}?signature=1`,
  )
  const cases = []
  for (const [location, endpoint] of [
    ['s3://lake/trips & co/', bucket.origin],
    [new URL('gs://lake/trips%20&%20co'), `${bucket.origin}/`],
    ['s3://lake/trips & co/year=*/**/*.parquet', bucket.origin],
    ['hf://datasets/acme/trips/trips & co', hub.origin],
    [urls],
  ]) {
    const dataset = await openDataset(location, { endpoint })
    assert.ok(!pathsOf(dataset).join().includes('signature'))
    const ipc = await dataset.read({ columns: ['id', 'year', 'city'] })
    cases.push({ ipc, sql: 'SELECT id, year, city FROM t ORDER BY n', label: String(location) })
  }
  assertLikeDuckDb(listPaths('pyarrow'), cases)
})

test('a glob, a prefix and one object choose their files', async (t) => {
  const objects = holding(
    'a/1.parquet',
    'a/2.parquet',
    'a/b/3 +.parquet',
    'a.parquet/4',
    'c.parquet',
  )
  const endpoint = (await hostBucket(t, objects)).origin
  for (const [location, keys] of [
    ['a/*.parquet', ['a/1.parquet', 'a/2.parquet']],
    ['a/{2,3}*', ['a/2.parquet']],
    ['a/*/', ['a/b/3 +.parquet']],
    ['a.parquet', ['a.parquet/4']],
    ['c.parquet', ['c.parquet']],
    ['', [...objects.keys()].sort()],
  ]) {
    const dataset = await openDataset(`s3://lake/${location}`, { endpoint })
    assert.deepEqual(
      pathsOf(dataset),
      keys.map((key) => `s3://lake/${key}`),
    )
    assert.equal(await dataset.count(), 2 * keys.length)
  }
})

test('without an endpoint, the services have their own addresses', async () => {
  const query = '?list-type=2&encoding-type=url&prefix=a%2F'
  for (const [location, expected] of [
    ['s3://lake/a', `https://lake.s3.amazonaws.com/${query}`],
    ['s3://la.ke/a/', `https://s3.amazonaws.com/la.ke/${query}`],
    ['gs://lake/a/*', `https://storage.googleapis.com/lake/${query}`],
    ['hf://datasets/a/b', 'https://huggingface.co/api/datasets/a/b/tree/main?recursive=true'],
    [['hf://datasets/a/b@v1/c d.pq'], 'https://huggingface.co/datasets/a/b/resolve/v1/c%20d.pq'],
  ]) {
    const urls = []
    const fetch = async (url) => urls.push(url) && new Response(null, { status: 404 })
    await assert.rejects(openDataset(location, { fetch }), parquetError('IO', /./, { status: 404 }))
    assert.deepEqual(urls, [expected])
  }
})

test('a repository gives its Parquet files, at any revision', async (t) => {
  const hub = await hostHub(t, holding('README.md', 'data/0.parquet', 'data/1.parquet'))
  for (const [given, revision, count] of [
    ['', 'main', 4],
    ['@~parquet/data', 'refs%2Fconvert%2Fparquet', 4],
    ['@refs/pr/7/data/1*', 'refs%2Fpr%2F7', 2],
    ['@my%2Fbranch/data/0.parquet', 'my%2Fbranch', 2],
  ]) {
    hub.requests.length = 0
    const dataset = await openDataset(`hf://datasets/acme/trips${given}`, { endpoint: hub.origin })
    assert.equal(await dataset.count(), count)
    assert.deepEqual(new Set(hub.requests.map((it) => it.revision)), new Set([revision]))
  }
})

test("the Hub's rate limit is waited for, unless that would be long", async (t) => {
  const limit = (seconds) => ({ status: 429, headers: { ratelimit: `"api";r=0;t=${seconds}` } })
  const open = async (seconds) => {
    const hub = await hostHub(t, holding('0.parquet'), ({ index }) =>
      index === 0 ? limit(seconds) : undefined,
    )
    return openDataset('hf://datasets/acme/trips', { endpoint: hub.origin })
  }
  assert.equal(await (await open(0)).count(), 2)
  await assert.rejects(open(200), parquetError('IO', /Try again later/, { status: 429 }))
})

test('a token goes to its own origin, and not after a redirect, a link or another URL', async (t) => {
  const objects = holding(...'abcdef'.split('').map((name) => `${name}.parquet`))
  const [hub, other] = [await hostHub(t, objects), await hostBucket(t, objects)]
  const options = { ...TOKEN, endpoint: hub.origin }
  assert.equal(await (await openDataset('hf://datasets/acme/trips', options)).count(), 12)
  const elsewhere = `${other.origin}/lake/a.parquet`
  const mixed = [elsewhere, { source: 'hf://datasets/acme/trips/a.parquet', path: 'a' }]
  assert.equal(await (await openDataset(mixed, options)).count(), 4)
  const urls = [`${hub.origin}/datasets/acme/trips/resolve/main/a.parquet`, elsewhere]
  assert.equal(await (await openDataset(urls, TOKEN)).count(), 4)

  const link = `<${other.origin}/lake/?list-type=2>; rel="next"`
  const leading = await hostHub(
    t,
    objects,
    onListing((reply) => withHeaders(reply, { link })),
  )
  await assert.rejects(
    openDataset('hf://datasets/acme/trips', { ...TOKEN, endpoint: leading.origin }),
    parquetError('IO', /another origin/),
  )
  const tokens = ({ requests }) => [...new Set(requests.map((it) => it.headers.authorization))]
  assert.deepEqual([hub, hub.cdn, other].map(tokens), [
    ['Bearer made-up'],
    [undefined],
    [undefined],
  ])
  assert.ok(!other.requests.some(({ isListing }) => isListing))
})

test('a listing that is denied, cut off, endless or out of bounds is an error', async (t) => {
  const objects = holding(...'abcdef'.split('').map((name) => `a/${name}.parquet`))
  const second = (reply) => onListing((_, { index }) => index > 0 && reply)
  for (const [host, behave, message, status] of [
    [hostBucket, onListing(() => ({ status: 403 })), /permission of its own/, 403],
    [hostBucket, second({ status: 500 }), /status 500/, 500],
    [hostBucket, onListing(() => ({ status: 301 })), /region/, 301],
    [hostBucket, onListing((reply) => ({ ...reply, cutAfter: 200 })), /broke off/],
    [hostBucket, rewrite('</ListBucketResult>', ''), /cut off/],
    [hostBucket, rewrite(/<Next.*Token>/, ''), /cut off/],
    [hostBucket, rewrite(/<Size>\d+/, '<Size>'), /cut off/],
    [hostBucket, rewrite(/.*/s, '<html></html>'), /not a listing/],
    [hostBucket, rewrite('=4<', '=0<'), /never end/],
    [hostBucket, rewrite('a%2Fb', 'b%2Fb'), /"b\/b.parquet", which lies outside/],
    [hostBucket, rewrite('a%2Fb', 'a%2F..%2Fb'), /outside/],
    [hostHub, onListing(() => ({ status: 401 })), /credentials/, 401],
    [hostHub, second({ status: 404 }), /status 404/, 404],
    [hostHub, rewrite(/]$/, ''), /cut off/],
    [hostHub, rewrite(/.*/, '{"error": "no"}'), /not a listing/],
    [hostHub, rewrite('a/b', 'a/../../b'), /outside/],
  ]) {
    const file = host === hostHub ? 'hf://datasets/acme/trips/a' : 's3://lake/a'
    const options = { endpoint: (await host(t, objects, behave)).origin, retries: 0 }
    await assert.rejects(openDataset(file, options), parquetError('IO', message, { file, status }))
  }
})

test('a listing is capped', async () => {
  let page = 0
  const fetch = async () => {
    const items = Array.from({ length: 50_000 }, (_, at) => ({ path: `${page}-${at}`, size: 1 }))
    return Response.json(items, { headers: { link: `<?cursor=${++page}>; rel="next"` } })
  }
  await assert.rejects(openDataset('hf://datasets/a/b', { fetch }), parquetError('LIMIT', /500000/))
})

test('a public object opens in a bucket that cannot be listed', async (t) => {
  const bucket = await hostBucket(
    t,
    holding('a.parquet'),
    onListing(() => ({ status: 403 })),
  )
  const dataset = await openDataset('s3://lake/a.parquet', { endpoint: bucket.origin })
  assert.equal(await dataset.count(), 2)
})

test('an empty prefix and a table are refused, and a file that has gone is named', async (t) => {
  const objects = holding('a/0.parquet', 'a/1.parquet', 'b/0.parquet', 'b/_delta_log/0.json')
  const endpoint = (await hostBucket(t, objects)).origin
  const open = (key) => openDataset(`s3://lake/${key}`, { endpoint })
  await assert.rejects(open('c/'), parquetError('IO', /No file was found in "s3:\/\/lake\/c\/"/))
  await assert.rejects(open('b/*.parquet'), parquetError('UNSUPPORTED', /Delta Lake.*entries/))
  const [shrunk, emptied] = [await open('a'), await open('a')]
  const file = 's3://lake/a/1.parquet'
  objects.set('a/1.parquet', readFileSync(join(root, 'types/null.parquet')))
  await assert.rejects(shrunk.read(), parquetError('FILE_CHANGED', /1.parquet/, { file }))
  objects.delete('a/1.parquet')
  await assert.rejects(emptied.count(), parquetError('IO', /1.parquet/, { file, status: 404 }))
})

test('an address that cannot be listed, and a wrong one, say what to pass', async () => {
  const fetch = () => assert.fail('Nothing is to be fetched.')
  for (const [location, message] of [
    ['https://example.com/trips/', /list of URLs/],
    ['https://example.com/*.parquet', /list of URLs/],
    ['s3:///trips', /s3:\/\/bucket/],
    ['hf://models/a/b', /hf:\/\/datasets/],
  ])
    await assert.rejects(openDataset(location, { fetch }), parquetError('INVALID_OPTION', message))
})
