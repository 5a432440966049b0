// Each way in which a server can behave ends in the right rows or in an error that can be caught.
// The test runner fails a file in which a rejection goes unhandled.
import assert from 'node:assert/strict'
import { describe, test } from 'node:test'
import { inspect } from 'node:util'
import { gzipSync } from 'node:zlib'
import { parquetError } from '../support/errors.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { FILES } from './files.js'
import { answer, hostDuring, withHeaders } from './host.js'

const { openParquet, readParquet } = await importEntry('marquetry')
const { large } = FILES

const zipped = new Map()
function gzip(bytes) {
  if (!zipped.has(bytes)) zipped.set(bytes, gzipSync(bytes, { level: 1 }))
  return zipped.get(bytes)
}
const encoded = (reply) => withHeaders(reply, { 'content-encoding': 'gzip' })
const bare = (reply) => withHeaders(reply, { 'content-range': undefined, etag: undefined })
const unranged = (bytes) => withHeaders(answer(bytes), { 'accept-ranges': undefined })
const cut = (reply) => ({ ...reply, cutAfter: reply.body.length >> 1 })

/** How each replies, and whether a large file must then be downloaded whole. */
const READABLE = {
  'follows the specification': [() => {}],
  'ignores ranges': [(_, __, bytes) => unranged(bytes), true],
  'ignores ranges that it offers': [(_, __, bytes) => answer(bytes), true],
  'ignores ranges, and gives no length': [
    (_, __, bytes) => ({ ...unranged(bytes), isChunked: true }),
    true,
  ],
  'ignores a suffix': [({ isSuffix }, _, bytes) => (isSuffix ? answer(bytes) : undefined)],
  'ignores a suffix, and offers no ranges': [
    ({ isSuffix }, reply, bytes) =>
      isSuffix ? unranged(bytes) : withHeaders(reply, { 'accept-ranges': undefined }),
  ],
  'ignores a suffix, and gives no length': [
    ({ isSuffix }, reply, bytes) => (isSuffix ? { ...unranged(bytes), isChunked: true } : reply),
  ],
  'refuses a suffix with 400': [({ isSuffix }) => (isSuffix ? { status: 400 } : undefined)],
  'refuses a suffix with 416': [({ isSuffix }) => (isSuffix ? { status: 416 } : undefined)],
  'refuses every range': [({ range }) => (range ? { status: 501 } : undefined), true],
  'refuses HEAD and a suffix, and sends no Content-Range': [
    ({ method, isSuffix }, reply) =>
      method === 'HEAD' ? { status: 403 } : isSuffix ? { status: 400 } : bare(reply),
  ],
  'sends no Content-Range or ETag': [(_, reply) => bare(reply)],
  'does not know the size': [
    (_, reply) =>
      withHeaders(reply, { 'content-range': reply.headers['content-range'].replace(/\d+$/, '*') }),
  ],
  'sends ranges in chunks': [(_, reply) => ({ ...reply, isChunked: true })],
  redirects: [
    ({ url }) => (url === '/moved' ? undefined : { status: 302, headers: { location: '/moved' } }),
  ],
  'compresses the whole file': [(_, __, bytes) => encoded(unranged(gzip(bytes))), true],
  'compresses each range': [(_, reply) => encoded({ ...reply, body: gzip(reply.body) })],
  'sends ranges of a compressed file': [
    ({ range }, _, bytes) => encoded(answer(gzip(bytes), range)),
    true,
  ],
  'sends ranges of a compressed file, and gives no length': [
    ({ range }, _, bytes) => ({ ...encoded(answer(gzip(bytes), range)), isChunked: true }),
    true,
  ],
  'weakens its ETag': [
    ({ index }, reply) => withHeaders(reply, { etag: index % 2 ? 'W/"1"' : '"1"' }),
  ],
  'is busy at times': [
    ({ index }) => ({ 0: { status: 503 }, 2: { status: 429 }, 4: { status: 500 } })[index],
  ],
  'sends at most 30,000 bytes': [
    ({ range }, { headers }, bytes) => {
      const [start, last] = headers['content-range'].match(/\d+/g).map(Number)
      return range && answer(bytes, `bytes=${start}-${Math.min(last, start + 29_999)}`)
    },
  ],
  'sends less than its Content-Range says': [
    ({ index }, reply) =>
      [0, 3].includes(index) ? { ...reply, body: reply.body.subarray(0, 9) } : reply,
  ],
  'cuts connections': [({ index }, reply) => ([0, 2, 3].includes(index) ? cut(reply) : reply)],
  'cuts a whole download': [
    ({ index }, _, bytes) => (index === 0 ? cut(unranged(bytes)) : unranged(bytes)),
    true,
  ],
}

describe('the right rows come from a server that', { concurrency: 4 }, () => {
  for (const [trait, [behave, isDownloaded]] of Object.entries(READABLE)) {
    for (const [name, { path, bytes, options }] of Object.entries(FILES)) {
      test(`${trait}: ${name} file`, async (t) => {
        const server = await hostDuring(t, bytes, (request, reply) => behave(request, reply, bytes))
        const file = await openParquet(server.url)
        const opening = server.requests.length
        await assertReadsAs(await file.read(options), path, options)
        if (name === 'large') assert.equal(file.metadata.downloaded, isDownloaded)
        if (file.metadata.downloaded) assert.equal(server.requests.length, opening)
      })
    }
  }
})

test('an open takes one request, or two for a long footer, and a short file no more', async (t) => {
  for (const [name, count] of Object.entries({ large: 1, short: 1, 'long-footer': 2 })) {
    const { url, requests } = await hostDuring(t, FILES[name].bytes)
    const file = await openParquet(url)
    if (name === 'short') await file.read()
    assert.equal(file.metadata.byteLength, FILES[name].bytes.length)
    assert.deepEqual(
      requests.map(({ method }) => method),
      Array(count).fill('GET'),
    )
  }
})

test('a file is downloaded once where ranges are ignored, even after the open', async (t) => {
  // Unless the server says that it has no ranges, an ignored suffix is followed by another kind.
  for (const [from, offer, count] of [
    [0, 'none', 1],
    [0, undefined, 2],
    [1, undefined, 2],
  ]) {
    const server = await hostDuring(t, large.bytes, ({ index }, reply) =>
      index >= from ? withHeaders(answer(large.bytes), { 'accept-ranges': offer }) : reply,
    )
    const file = await openParquet(server.url, { concurrency: 1 })
    await assertReadsAs(await file.read(large.options), large.path, large.options)
    await file.read()
    assert.equal(server.requests.length, count)
  }
})

test('a redirect is followed once, and again when its target expires', async (t) => {
  let target = '/first'
  const { url, requests } = await hostDuring(t, large.bytes, (request) => {
    if (request.url === '/data.parquet') return { status: 307, headers: { location: target } }
    return request.url === target ? undefined : { status: 403 }
  })
  const file = await openParquet(url)
  await file.read({ columns: ['id'] })
  assert.equal(requests.filter((request) => request.url === '/data.parquet').length, 1)
  target = '/second'
  await assertReadsAs(await file.read(large.options), large.path, large.options)
})

for (const [refusal, reply] of Object.entries({
  403: { status: 403 },
  'a reset': { isReset: true },
})) {
  test(`a target that is signed for one range is given up after ${refusal}`, async (t) => {
    let refused = 0
    const { url } = await hostDuring(t, large.bytes, ({ url, range }) => {
      if (url === '/data.parquet') return { status: 302, headers: { location: `/${range}` } }
      if (url === `/${range}`) return undefined
      refused++
      return reply
    })
    const file = await openParquet(url, { retries: 0, concurrency: 1 })
    await file.read({ columns: ['id'] })
    await assertReadsAs(await file.read(large.options), large.path, large.options)
    assert.equal(refused, 1)
  })
}

test('resets at the open never lead to a whole download', async (t) => {
  // With one retry, the suffix and the request for the size take three, and two without a range follow.
  for (const resets of [1, 2, 3, 4, 5]) {
    const { url } = await hostDuring(t, large.bytes, ({ index }) =>
      index < resets ? { isReset: true } : undefined,
    )
    const opening = openParquet(url, { retries: 1 })
    if (resets < 5) assert.equal((await opening).metadata.downloaded, undefined)
    else await assert.rejects(opening, parquetError('IO', /no reply/))
  }
})

test('a link that keeps breaking spends no retry while bytes arrive', async (t) => {
  const { url } = await hostDuring(t, large.bytes, (_, reply) =>
    reply.body.length > 10_000 ? { ...reply, cutAfter: 10_000 } : reply,
  )
  const file = await openParquet(url)
  assert.equal(file.metadata.downloaded, undefined)
  await assertReadsAs(await file.read(large.options), large.path, large.options)
})

test('credentials do not follow a redirect to another origin', async (t) => {
  const store = await hostDuring(t, large.bytes)
  const gate = await hostDuring(t, large.bytes, () => ({
    status: 302,
    headers: { location: store.url },
  }))
  const requestInit = { headers: { authorization: 'Bearer secret' } }
  await readParquet(gate.url, { ...large.options, requestInit })
  assert.ok(store.requests.length > 1)
  assert.ok(store.requests.every(({ headers }) => headers.authorization === undefined))
})

const other = Buffer.concat([Buffer.alloc(8), large.bytes])
const dated = (reply, day) =>
  withHeaders(reply, { etag: undefined, 'last-modified': new Date(day * 864e5).toUTCString() })
const later = (behave) => (request, reply) => (request.index > 0 ? behave(request, reply) : reply)
const changed = ['FILE_CHANGED', /Open it again/]

test('checkVersion: false reads from replicas that disagree, and still checks the size', async (t) => {
  const replicas = [
    ({ index }, reply) => withHeaders(reply, { etag: `"${index}"` }),
    ({ index }, reply) => dated(reply, index),
  ]
  const resized = await hostDuring(t, large.bytes, ({ index, range }) =>
    answer(index % 2 ? other : large.bytes, range),
  )
  const lenient = { ...large.options, checkVersion: false }
  for (const entry of ['marquetry', 'marquetry/slim', 'marquetry/worker']) {
    const { readParquet } = await importEntry(entry)
    for (const behave of replicas) {
      const { url } = await hostDuring(t, large.bytes, behave)
      await assert.rejects(readParquet(url), parquetError('FILE_CHANGED', /checkVersion: false/))
      await assertReadsAs(await readParquet(url, lenient), large.path, large.options)
    }
  }
  await assert.rejects(readParquet(resized.url, lenient), parquetError(...changed))
})

const FAILING = {
  401: [() => ({ status: 401 }), 'IO', /credentials/, { status: 401 }],
  403: [() => ({ status: 403 }), 'IO', /expired/, { status: 403 }],
  404: [() => ({ status: 404 }), 'IO', /address/, { status: 404 }],
  '429 for ever': [() => ({ status: 429 }), 'IO', /concurrency/, { status: 429 }],
  '503 for ever': [() => ({ status: 503 }), 'IO', /later/, { status: 503 }],
  '403 after the open': [later(() => ({ status: 403 })), 'IO', /expired/, { status: 403 }],
  'connections that always break': [later((_, reply) => cut(reply)), 'IO', /broke off/],
  'empty ranges': [later((_, reply) => ({ ...reply, body: Buffer.of() })), 'IO', /fewer bytes/],
  'the wrong range': [later(() => answer(large.bytes, 'bytes=1-99999')), 'IO', /when asked/],
  'too long a body': [later((_, reply) => bare({ ...reply, body: other })), 'IO', /more bytes/],
  'a loop of redirects': [({ url }) => ({ status: 302, headers: { location: url } }), 'IO', /./],
  'a web page': [() => answer(Buffer.from('<!doctype html><p>Sign in')), 'NOT_PARQUET', /HTML/],
  'an empty file': [({ range }) => answer(Buffer.of(), range), 'NOT_PARQUET', /empty/],
  'half a file': [({ range }) => answer(large.bytes.subarray(0, 1e6), range), 'TRUNCATED', /./],
  'a new ETag': [later(({ range }) => answer(large.bytes, range, '"2"')), ...changed],
  'a new date': [({ index }, reply) => dated(reply, Math.min(index, 1)), ...changed],
  'a new size': [later(({ range }) => answer(other, range)), ...changed],
  'a file that shrank': [later(({ range }) => answer(Buffer.of(1), range)), ...changed],
  'a new file, whole': [later(() => answer(other)), ...changed],
}

describe('an error without secrets comes from', { concurrency: 4 }, () => {
  for (const [trait, [behave, ...expected]] of Object.entries(FAILING)) {
    test(trait, async (t) => {
      const { url } = await hostDuring(t, large.bytes, behave)
      const signed = `${url.replace('//', '//secret:secret@')}?token=secret#secret`
      await assert.rejects(readParquet(signed, { ...large.options, retries: 1 }), (error) => {
        assert.doesNotMatch(inspect(error, { depth: null }), /secret/)
        return parquetError(...expected)(error)
      })
    })
  }
})
