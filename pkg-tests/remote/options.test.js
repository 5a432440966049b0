// The options of a remote read, its cache and its back-pressure.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { Readable } from 'node:stream'
import { test } from 'node:test'
import { setImmediate, setTimeout } from 'node:timers/promises'
import { inspect } from 'node:util'
import { parquetError } from '../support/errors.js'
import { writeTallTrips } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { FILES } from './files.js'
import { answer, hostDuring } from './host.js'

const { openParquet, readParquet } = await importEntry('marquetry')
const { path, bytes, options } = FILES.large
const never = new Promise(() => {})

test('fetch and requestInit serve every request', async (t) => {
  const { url, requests } = await hostDuring(t, bytes)
  const calls = []
  const ipc = await readParquet('s3://bucket/key', {
    ...options,
    requestInit: { headers: { 'x-key': 'k' }, credentials: 'include' },
    fetch(address, init) {
      calls.push(`${address} ${init.cache} ${init.credentials}`)
      return fetch(url, init)
    },
  })
  await assertReadsAs(ipc, path, options)
  assert.deepEqual(calls, Array(requests.length).fill('s3://bucket/key no-store include'))
  assert.ok(requests.every(({ headers }) => headers['x-key'] === 'k'))
})

test('credentials in a URL become a header', async (t) => {
  const { url, requests } = await hostDuring(t, bytes)
  for (const [given, sent] of [
    ['me:p%40ss', 'me:p@ss'],
    [':token', ':token'],
  ]) {
    await openParquet(url.replace('//', `//${given}@`))
    assert.equal(requests.at(-1).headers.authorization, `Basic ${btoa(sent)}`)
  }
})

test('wrong options are refused', async (t) => {
  const { url, requests } = await hostDuring(t, bytes)
  const wrong = [{ retries: -1 }, { concurrency: 0 }, { byteLength: '1' }, { fetch: 1 }]
  wrong.push({ timeout: 0 }, { timeout: Number.NaN }, { timeout: '1' }, { checkVersion: 0 })
  for (const given of [...wrong, { requestInit: { headers: { 'a b': '' } } }])
    await assert.rejects(openParquet(url, given), parquetError('INVALID_OPTION'))
  await assert.rejects(openParquet('s3://bucket/key'), parquetError('INVALID_OPTION', /fetch/))
  assert.equal(requests.length, 0)
})

test('a fetch that throws is an IO error with its cause', async () => {
  const cause = new TypeError('offline')
  const failing = { retries: 0, fetch: () => Promise.reject(cause) }
  await assert.rejects(
    openParquet('s3://bucket/key', failing),
    parquetError('IO', /CORS/, { cause }),
  )
})

test('byteLength spares the suffix range, and a wrong one is found out', async (t) => {
  const { url, requests } = await hostDuring(t, bytes)
  await openParquet(url, { byteLength: bytes.length })
  assert.deepEqual(
    requests.map(({ isSuffix }) => isSuffix),
    [false],
  )
  for (const byteLength of [bytes.length - 1, bytes.length + 1, 2 * bytes.length])
    await assert.rejects(
      openParquet(url, { byteLength }),
      parquetError('FILE_CHANGED', /byteLength/),
    )
})

test('retries are bounded, and kept for failures that may pass', async (t) => {
  const cases = [
    [{ status: 503 }, 0, 1],
    [{ status: 503 }, 2, 3],
    [{ status: 404 }, 2, 1],
    [{ status: 429, headers: { 'retry-after': '3600' } }, 2, 1],
  ]
  for (const [reply, retries, count] of cases) {
    const { url, requests } = await hostDuring(t, bytes, () => reply)
    await assert.rejects(openParquet(url, { retries }), parquetError('IO'))
    assert.equal(requests.length, count)
  }
})

test('a range that broke off is resumed', async (t) => {
  const { url, requests } = await hostDuring(t, bytes, ({ index }, reply) =>
    index === 1 ? { ...reply, body: reply.body.subarray(0, 1000) } : reply,
  )
  await readParquet(url, { columns: ['id'], rowGroups: [0] })
  const [first, second] = requests.slice(1).map(({ range }) => range.match(/\d+/g).map(Number))
  assert.deepEqual(second, [first[0] + 1000, first[1]])
})

test('an open file reads again after a failure', async (t) => {
  let isDown = false
  const { url } = await hostDuring(t, bytes, () => (isDown ? { status: 503 } : undefined))
  const file = await openParquet(url, { retries: 0 })
  isDown = true
  await assert.rejects(file.read(options), parquetError('IO'))
  isDown = false
  await assertReadsAs(await file.read(options), path, options)
})

test('concurrency caps the requests in flight', async (t) => {
  const { url } = await hostDuring(t, bytes)
  let [active, most] = [0, 0]
  const counting = async (...args) => {
    most = Math.max(most, ++active)
    return fetch(...args).finally(() => active--)
  }
  await readParquet(url, { ...options, concurrency: 3, fetch: counting })
  assert.equal(most, 3)
})

for (const [moment, held] of Object.entries({ open: 0, read: 1 })) {
  for (const place of ['signal', 'requestInit']) {
    test(`an abort through ${place} during the ${moment} ends the requests`, async (t) => {
      const controller = new AbortController()
      const reason = new Error('enough')
      const { url, requests } = await hostDuring(t, bytes, ({ index }) => {
        if (index < held) return undefined
        controller.abort(reason)
        return never
      })
      const { signal } = controller
      const given = place === 'signal' ? { signal } : { requestInit: { signal } }
      await assert.rejects(readParquet(url, { ...options, ...given }), (error) => error === reason)
      await Promise.all(requests.map(({ closed }) => closed))
    })
  }
}

test('Retry-After is heeded, and an abort ends the wait', async (t) => {
  for (const place of ['signal', 'requestInit']) {
    const busy = { status: 503, headers: { 'retry-after': '25' } }
    const { url, requests } = await hostDuring(t, bytes, () => busy)
    const controller = new AbortController()
    const { signal } = controller
    const opening = openParquet(url, place === 'signal' ? { signal } : { requestInit: { signal } })
    while (requests.length === 0) await setImmediate()
    await setTimeout(400)
    controller.abort()
    const outcome = await Promise.race([opening.catch(({ name }) => name), setImmediate('waiting')])
    assert.deepEqual([outcome, requests.length], ['AbortError', 1], place)
  }
})

test('progress rises to what the server sent', async (t) => {
  const server = await hostDuring(t, bytes)
  const reports = []
  await readParquet(server.url, { ...options, onProgress: (report) => reports.push(report) })
  const [sent, requests] = [server.sent(), server.requests.length]
  const end = { rows: 400_000, totalRows: 400_000, bytes: sent, totalBytes: sent, requests }
  assert.deepEqual(reports.at(-1), end)
  assert.ok(reports.length >= 8)
  for (const [index, { rows, bytes }] of reports.slice(1).entries())
    assert.ok(rows >= reports[index].rows && bytes >= reports[index].bytes)
})

test('repeated and concurrent reads share their requests', async (t) => {
  const alone = await hostDuring(t, bytes)
  await readParquet(alone.url, options)
  const shared = await hostDuring(t, bytes)
  const file = await openParquet(shared.url)
  const controller = new AbortController()
  const aborted = file.read({ ...options, signal: controller.signal })
  const reads = [file.read(options), file.read(options)]
  controller.abort()
  await assert.rejects(aborted, { name: 'AbortError' })
  for (const ipc of [...(await Promise.all(reads)), await file.read(options)])
    await assertReadsAs(ipc, path, options)
  assert.equal(shared.sent(), alone.sent())
})

test('a slow consumer holds the fetching back, and the cache is bounded', async () => {
  const tall = readFileSync((await writeTallTrips()).tenfold)
  let sent = 0
  const file = await openParquet('s3://bucket/key', {
    async fetch(_, { headers }) {
      const { body, ...init } = answer(tall, headers.get('range'))
      sent += body.length
      return new Response(body, init)
    },
  })
  for (const iterable of [file.batches(), file.stream()]) {
    const before = sent
    let taken = 0
    for await (const _ of iterable) {
      for (let turn = 0; turn < 100; turn++) await setImmediate()
      if (++taken === 3) break
    }
    assert.ok(sent - before < 48 * 2 ** 20, `${sent - before} of ${tall.length} bytes`)
  }
  const columns = ['pickup']
  for await (const _ of file.batches({ columns }));
  const before = sent
  await file.read({ columns, limit: 1 })
  assert.ok(sent > before, 'The start of a long column is no longer cached.')
})

test('a fetch that gives no unread Response is refused', async () => {
  const used = new Response('PAR1')
  await used.text()
  for (const result of [undefined, {}, used])
    await assert.rejects(
      openParquet('s3://bucket/key', { fetch: async () => result }),
      parquetError('INVALID_OPTION', /unread Response/),
    )
})

test('a refusal whose body is a Node stream keeps its status', async () => {
  const body = Readable.from(['gone'])
  const fetch = async () => ({ ok: false, status: 404, headers: new Headers(), body })
  await assert.rejects(
    openParquet('s3://bucket/key', { fetch }),
    parquetError('IO', /404/, { status: 404 }),
  )
  assert.ok(body.destroyed)
})

test('messages keep no secret, and do keep the address', async () => {
  const fetch = async () => new Response(null, { status: 404 })
  const slice = () => Promise.reject(new Error('GET https://me:SECRET@host/a?sig=SECRET failed'))
  for (const [source, shown] of [
    ['s3://me:SECRET/SECRET@bucket/key', '"s3://bucket/key"'],
    ['s3://me:SECRET#SECRET@bucket/key', '"s3://bucket/key"'],
    ['mock://host:8080/@scope/a?sig=SECRET', '"mock://host:8080/@scope/a"'],
    [{ byteLength: 100, slice }, 'GET https://host/a failed'],
  ]) {
    const { message } = await openParquet(source, { fetch }).catch((error) => error)
    assert.ok(message.includes(shown) && !message.includes('SECRET'), message)
  }
  const requestInit = { headers: { authorization: 'Bearer SECRET\nSECRET' } }
  const error = await openParquet('mock://host/a', { fetch, requestInit }).catch((it) => it)
  assert.equal(error.code, 'INVALID_OPTION')
  assert.doesNotMatch(inspect(error), /SECRET/)
})
