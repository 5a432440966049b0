// Round trips and bytes on a million taxi trips, beside hyparquet's.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { after, before, describe, test } from 'node:test'
import { asyncBufferFromUrl, parquetReadObjects } from 'hyparquet'
import { needsBrowser, startBrowser } from '../support/browser.js'
import { writeTrips } from '../support/files.js'
import { assertReadsAs, describeFile } from '../support/oracle.js'
import { importEntry } from '../support/package.js'
import { hostInWaves, serveHttp2, watchFetch } from './waves.js'

const { readParquet } = await importEntry('marquetry')
const path = (await writeTrips())['trips-pyarrow-snappy']
const bytes = readFileSync(path)
const columns = ['pickup', 'fare']
const scattered = Array.from({ length: 50 }, (_, index) => (618_033 * index) % 1_000_000)
const INDEXES = { useOffsetIndex: true, usePageIndex: true, useBloomFilters: true }

async function measurePeer(options, rows) {
  const { fetch, settle } = watchFetch()
  const server = await hostInWaves(bytes, settle)
  const file = await asyncBufferFromUrl({ url: server.url, fetch })
  assert.equal((await parquetReadObjects({ file, ...INDEXES, ...options })).length, rows)
  server.close()
  return { mostBytes: server.sent() / 2, peer: `; hyparquet: ${summarise(server)}` }
}

function summarise({ waves, sent }) {
  return `${waves.length} round trips of ${waves.join(' + ')} requests, ${sent()} bytes`
}

const chunks = (await describeFile(path)).rowGroups.flatMap((group) => group.columns)
const columnBytes = chunks
  .filter((chunk) => columns.includes(chunk.path))
  .reduce((sum, chunk) => sum + chunk.compressedSize, 0)

/** `tripsBySix` is for a client that sends six requests at a time. */
const CASES = {
  'an open': {
    options: { limit: 0 },
    expected: { rows: [] },
    trips: 1,
    tripsBySix: 1,
    mostBytes: 65_536,
  },
  '100 rows at an offset': {
    options: { offset: 470_000, limit: 100 },
    expected: { rows: Array.from({ length: 100 }, (_, index) => 470_000 + index) },
    trips: 3,
    tripsBySix: 5,
    ...(await measurePeer({ rowStart: 470_000, rowEnd: 470_100 }, 100)),
  },
  'a look-up by id': {
    options: { filter: { id: 712_345 } },
    expected: { rows: [712_345] },
    trips: 3,
    tripsBySix: 6,
    ...(await measurePeer({ filter: { id: { $eq: 712_345n } } }, 1)),
  },
  '50 scattered rows': {
    options: { take: scattered },
    expected: { rows: scattered },
    trips: 3,
    tripsBySix: 8,
    mostBytes: bytes.length,
  },
  'two whole columns': {
    options: { columns },
    expected: { columns },
    trips: 2,
    tripsBySix: 3,
    mostBytes: 1.05 * columnBytes,
    peer: `; the columns have ${columnBytes}`,
  },
}

async function assertFrugal(t, server, ipc, { expected, trips, mostBytes, peer = '' }) {
  t.diagnostic(summarise(server) + peer)
  await assertReadsAs(ipc, path, expected)
  assert.ok(server.waves.length <= trips, summarise(server))
  assert.ok(server.sent() <= mostBytes, summarise(server))
}

describe('round trips in Node', () => {
  for (const [name, wanted] of Object.entries(CASES)) {
    test(name, async (t) => {
      const { fetch, settle } = watchFetch()
      const server = await hostInWaves(bytes, settle)
      t.after(server.close)
      const ipc = await readParquet(server.url, { ...wanted.options, fetch })
      await assertFrugal(t, server, ipc, wanted)
    })
  }
})

describe('round trips in Chromium', needsBrowser, () => {
  let site
  before(async () => {
    site = await startBrowser()
  })
  after(() => site?.close())

  async function read(t, options, transport) {
    const page = await site.open()
    t.after(() => page.close())
    await page.evaluate(`globalThis.watch = (${watchFetch})()`)
    const server = await hostInWaves(bytes, () => page.evaluate('watch.settle()'), transport)
    t.after(server.close)
    await page.evaluate(
      async ([url, options]) => {
        const { init, readParquet } = await import('/marquetry.js')
        await init()
        const ipc = await readParquet(url, { ...options, fetch: globalThis.watch.fetch })
        await fetch('/rows', { method: 'POST', body: new Blob([ipc]) })
      },
      [server.url, options],
    )
    return server
  }

  for (const [name, wanted] of Object.entries(CASES)) {
    test(`${name}, over HTTP/2`, async (t) => {
      const server = await read(t, wanted.options, { listen: serveHttp2 })
      await assertFrugal(t, server, site.take('/rows'), wanted)
    })

    test(`${name}, over the six connections of HTTP/1.1`, async (t) => {
      const server = await read(t, wanted.options, { connections: 6 })
      await assertFrugal(t, server, site.take('/rows'), { ...wanted, trips: wanted.tripsBySix })
    })
  }
})
