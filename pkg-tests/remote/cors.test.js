// A page on one origin reads from a server on another.
import assert from 'node:assert/strict'
import { after, before, describe, test } from 'node:test'
import { gzipSync } from 'node:zlib'
import { needsBrowser, startBrowser } from '../support/browser.js'
import { assertReadsAs } from '../support/oracle.js'
import { FILES } from './files.js'
import { answer, hostDuring, OPEN_CORS, withHeaders } from './host.js'

const ORIGIN_ONLY = { 'access-control-allow-origin': '*' }
const HIDDEN = { ...OPEN_CORS, 'access-control-expose-headers': undefined }
const { large } = FILES

/** Without the header that a preflight asks about, it is refused. */
function cors(headers, behave = () => {}) {
  return (request, reply) =>
    withHeaders(
      request.method === 'OPTIONS' ? { status: 204 } : (behave(request, reply) ?? reply),
      headers,
    )
}

function blockHead(behave) {
  return (request, reply) => (request.method === 'HEAD' ? { status: 403 } : behave(request, reply))
}

function compressed(bytes, isRanged) {
  const zipped = gzipSync(bytes, { level: 1 })
  return ({ range }) =>
    withHeaders(answer(zipped, isRanged ? range : undefined), { 'content-encoding': 'gzip' })
}

/** How each replies, and whether a large file must then be downloaded whole. */
const SERVERS = {
  'allows and exposes everything': [() => cors(OPEN_CORS)],
  'hides Content-Range and ETag': [() => cors(HIDDEN)],
  'hides them, and blocks HEAD': [() => blockHead(cors(HIDDEN))],
  'refuses the preflight': [
    () => cors({ ...OPEN_CORS, 'access-control-allow-headers': undefined }),
  ],
  'only allows the origin': [() => cors(ORIGIN_ONLY)],
  'only allows the origin, and blocks HEAD': [() => blockHead(cors(ORIGIN_ONLY))],
  'ignores ranges': [(bytes) => cors(HIDDEN, () => answer(bytes)), true],
  'hides that it compresses the file': [(bytes) => cors(HIDDEN, compressed(bytes, false)), true],
  'sends ranges of a compressed file': [(bytes) => cors(OPEN_CORS, compressed(bytes, true)), true],
  'hides that its ranges are compressed': [(bytes) => cors(HIDDEN, compressed(bytes, true)), true],
}

describe('across origins in Chromium', needsBrowser, () => {
  let site
  let page
  before(async () => {
    site = await startBrowser()
    page = await site.open()
  })
  after(() => site?.close())

  /** Gives the file's metadata or an error, and posts the rows. */
  async function read(url, options, open = { retries: 1 }) {
    const { unhandled, ...outcome } = await page.evaluate(
      async ({ url, options, open }) => {
        const unhandled = []
        addEventListener('unhandledrejection', ({ reason }) => unhandled.push(String(reason)))
        const { openParquet } = await import('/marquetry.js')
        const outcome = await openParquet(url, open)
          .then(async (file) => {
            await fetch('/rows', { method: 'POST', body: new Blob([await file.read(options)]) })
            return { downloaded: file.metadata.downloaded }
          })
          .catch(({ code, message, status }) => ({ code, message, status }))
        await new Promise((resolve) => setTimeout(resolve, 10))
        return { ...outcome, unhandled }
      },
      { url, options, open },
    )
    assert.deepEqual(unhandled, [])
    return outcome
  }

  for (const [trait, [behave, isDownloaded]] of Object.entries(SERVERS)) {
    for (const [name, { path, bytes, options }] of Object.entries(FILES)) {
      test(`a server that ${trait}: ${name} file`, async (t) => {
        const { url } = await hostDuring(t, bytes, behave(bytes))
        const { message, downloaded } = await read(url, options)
        assert.equal(message, undefined)
        await assertReadsAs(site.take('/rows'), path, options)
        if (name === 'large') assert.equal(downloaded, isDownloaded)
      })
    }
  }

  test('an open takes a preflight and a request, and with byteLength no preflight', async (t) => {
    for (const [open, methods] of [
      [{}, 'OPTIONS,GET'],
      [{ byteLength: large.bytes.length }, 'GET'],
    ]) {
      const { url, requests } = await hostDuring(t, large.bytes, cors(HIDDEN))
      await read(url, { limit: 0 }, open)
      assert.equal(String(requests.map(({ method }) => method)), methods)
    }
  })

  test('a redirect to a third origin is followed', async (t) => {
    const store = await hostDuring(t, large.bytes, cors(OPEN_CORS))
    const redirect = () => ({ status: 302, headers: { location: store.url } })
    const gate = await hostDuring(t, large.bytes, cors(OPEN_CORS, redirect))
    await read(gate.url, large.options)
    await assertReadsAs(site.take('/rows'), large.path, large.options)
  })

  test('a server without CORS gives an error that says so', async (t) => {
    const { url } = await hostDuring(t, large.bytes)
    const { code, message } = await read(`${url}?token=secret`, {})
    assert.equal(code, 'IO')
    assert.match(message, /CORS/)
    assert.doesNotMatch(message, /secret/)
  })

  test('a status comes through', async (t) => {
    const missing = cors(ORIGIN_ONLY, () => ({ status: 404 }))
    const { code, status } = await read((await hostDuring(t, large.bytes, missing)).url, {})
    assert.deepEqual([code, status], ['IO', 404])
  })

  test('with ETag hidden, a replaced file shows by its date', async (t) => {
    const dated = ({ isSuffix }, reply) =>
      withHeaders(reply, { 'last-modified': new Date(isSuffix ? 0 : 1e9).toUTCString() })
    const { url } = await hostDuring(t, large.bytes, cors(HIDDEN, dated))
    assert.equal((await read(url, large.options)).code, 'FILE_CHANGED')
  })
})
