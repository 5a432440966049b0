import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { after, before, describe, test } from 'node:test'
import { fileURLToPath } from 'node:url'
import { needsBrowser, startBrowser } from '../support/browser.js'
import { bundle } from '../support/bundle.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { wasmPath } from '../support/package.js'
import { assertOnlyColumnWasRead } from '../support/ranges.js'

const { orders, large } = await writeFiles('basics')
const beside = (path) => fileURLToPath(new URL(path, import.meta.url))

describe('in Chromium', needsBrowser, () => {
  let site
  before(async () => {
    site = await startBrowser()
  })
  after(() => site?.close())

  test('every source and every output reads right, with no init', async () => {
    const names = await site.evaluate(async (address) => {
      const { openParquet, readParquet } = await import('/marquetry.js')
      const buffer = await (await fetch(address)).arrayBuffer()
      const slice = async (start, end) => buffer.slice(start, end)
      const file = await openParquet(new File([buffer], 'orders.parquet'))
      const batches = []
      for await (const batch of file.batches()) batches.push(...batch.slice(batches.length && -1))
      const outputs = {
        buffer: await readParquet(buffer),
        bytes: await readParquet(new Uint8Array(buffer)),
        blob: await readParquet(new Blob([buffer])),
        source: await readParquet({ byteLength: buffer.byteLength, slice }),
        read: await file.read({ batchSize: 7 }),
        batches: new Blob(batches),
        stream: await new Response(file.stream()).blob(),
      }
      for (const [name, body] of Object.entries(outputs)) {
        await fetch(`/${name}`, { method: 'POST', body })
      }
      return Object.keys(outputs)
    }, site.host(orders))
    assert.equal(names.length, 7)
    for (const name of names) await assertReadsAs(site.take(`/${name}`), orders)
  })

  test('apache-arrow and flechette copy nothing', async () => {
    site.route('/consumers.js', 'text/javascript', await bundle(beside('../support/consumers.js')))
    const counts = await site.evaluate(async (address) => {
      const { openParquet } = await import('/marquetry.js')
      const { countViews } = await import('/consumers.js')
      const file = await openParquet(await (await fetch(address)).blob())
      const outputs = [await file.read(), await file.read({ dictionary: true })]
      for await (const batch of file.batches({ dictionary: true })) outputs.push(batch)
      return outputs.flatMap((ipc) => Object.values(countViews(ipc)))
    }, site.host(orders))
    assert.equal(counts.length, 10)
    for (const { views, copies } of counts) assert.ok(views >= 8 && copies === 0)
  })

  test('readParquetSync needs init(), and a worker for a Blob', async () => {
    const codes = await site.evaluate(async (address) => {
      const { init, readParquetSync } = await import('/marquetry.js')
      const buffer = await (await fetch(address)).arrayBuffer()
      const failure = (source) => {
        try {
          readParquetSync(source)
        } catch (error) {
          return error.code
        }
      }
      const early = failure(buffer)
      await init()
      await fetch('/result', { method: 'POST', body: readParquetSync(buffer) })
      return [early, failure(new Blob([buffer]))]
    }, site.host(orders))
    assert.deepEqual(codes, ['INIT', 'INVALID_OPTION'])
    await assertReadsAs(site.take('/result'), orders)
  })

  test('readParquetSync in a worker reads only the ranges of a Blob that it needs', async () => {
    site.route('/blob-worker.js', 'text/javascript', readFileSync(beside('blob-worker.js')))
    const options = { columns: ['b'] }
    const ranges = await site.evaluate(
      async ({ address, options }) => {
        const blob = await (await fetch(address)).blob()
        const worker = new Worker('/blob-worker.js', { type: 'module' })
        worker.postMessage({ blob, options })
        const { data } = await new Promise((resolve, reject) => {
          worker.onmessage = resolve
          worker.onerror = ({ message }) => reject(new Error(message))
        })
        if (data.failure) throw new Error(data.failure)
        await fetch('/result', { method: 'POST', body: data.ipc })
        return data.ranges
      },
      { address: site.host(large), options },
    )
    await assertReadsAs(site.take('/result'), large, options)
    await assertOnlyColumnWasRead(ranges, large, 'b')
  })

  test('init() explains a wrong address, and takes a right one of any content type', async () => {
    site.route('/elsewhere.bin', 'application/octet-stream', readFileSync(wasmPath))
    const [missing, page] = await site.evaluate(async (address) => {
      const { init, readParquetSync } = await import('/marquetry.js')
      const failure = (url) => init(url).catch((error) => ({ ...error, message: error.message }))
      const failures = [await failure('/missing.wasm?token=secret'), await failure('/')]
      await init('/elsewhere.bin')
      const body = readParquetSync(await (await fetch(address)).arrayBuffer())
      await fetch('/result', { method: 'POST', body })
      return failures
    }, site.host(orders))
    assert.deepEqual([missing.code, missing.status, page.code], ['INIT', 404, 'INIT'])
    assert.doesNotMatch(missing.message, /secret/)
    assert.match(page.message, /not a \.wasm file/)
    await assertReadsAs(site.take('/result'), orders)
  })

  test("a Content Security Policy needs 'wasm-unsafe-eval', and nothing more", async () => {
    const loadUnder = (name, policy) => {
      const headers = { 'content-security-policy': `script-src ${policy}` }
      const load = async () => {
        const { init } = await import('/marquetry.js')
        return init().then(
          () => 'loaded',
          (error) => `${error.code}: ${error.message}`,
        )
      }
      return site.evaluate(load, null, site.route(name, 'text/html', '<!doctype html>', headers))
    }
    assert.match(await loadUnder('/strict', "'self'"), /^INIT: .*Add 'wasm-unsafe-eval'/)
    assert.equal(await loadUnder('/allowed', "'self' 'wasm-unsafe-eval'"), 'loaded')
  })
})
