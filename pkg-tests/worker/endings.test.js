// A read that ends at an awkward moment leaves nothing running.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { test } from 'node:test'
import { setImmediate, setTimeout as sleep } from 'node:timers/promises'
import { FILES } from '../remote/files.js'
import { answer } from '../remote/host.js'
import { parquetError } from '../support/errors.js'
import { quirk } from '../support/files.js'
import { importEntry } from '../support/package.js'
import { watchWorkers } from './threads.js'

const started = watchWorkers()
const { openParquet, readParquet } = await importEntry('marquetry/worker')
const { bytes } = FILES.large
/** Planning it needs a range that the open has not fetched. */
const filter = { hashed: 400_001 }

/** Answers the open, and leaves each later request to `later`. */
function afterOpen(later) {
  return async (_url, { headers, signal }) => {
    const range = headers.get('range')
    if (!range.startsWith('bytes=-')) return later(signal)
    const { body, ...init } = answer(bytes, range)
    return new Response(body, init)
  }
}

test('leaving a read while it is planned cancels its requests', { timeout: 20_000 }, async () => {
  const signals = []
  const fetch = afterOpen((signal) => new Promise(() => signals.push(signal)))
  const batches = (await openParquet('mock://file', { fetch })).batches({ filter })
  const first = batches.next()
  while (signals.length === 0) await setImmediate()
  assert.equal(started.length, 0)
  await batches.return()
  assert.equal((await first).done, true)
  assert.ok(signals.every(({ aborted }) => aborted))
})

test('an exception from onProgress leaves no unhandled rejection', async () => {
  const thrown = new Error('from onProgress')
  const onProgress = () => {
    throw thrown
  }
  const fetch = afterOpen(() => new Response(null, { status: 404 }))
  await assert.rejects(
    readParquet('mock://file', { fetch, filter, onProgress }),
    (error) => error === thrown,
  )
  // The runner fails a test for a rejection that comes during it.
  await sleep(100)
})

test('a worker whose first job cannot start still ends', { timeout: 60_000 }, async (t) => {
  const { buffer } = new Uint8Array(readFileSync(quirk('dictionary-fallback')))
  const file = await openParquet(buffer)
  structuredClone(buffer, { transfer: [buffer] })
  await assert.rejects(file.read(), parquetError('FILE_CHANGED'))
  assert.equal(started.length, 1)
  const keepAlive = setInterval(() => {}, 1000)
  t.after(() => clearInterval(keepAlive))
  await started[0].ended
})
