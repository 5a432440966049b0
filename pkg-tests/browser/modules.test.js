// Which modules a page downloads, with the package's files served as they are.
import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { needsBrowser, startBrowser } from '../support/browser.js'
import { writeFiles } from '../support/files.js'
import { assertReadsAs } from '../support/oracle.js'
import { packageFolder } from '../support/package.js'

const files = await writeFiles('compressed')
const FULL = 'marquetry.wasm'
const PARTS = ['core', 'gzip', 'brotli', 'filter', 'order', 'geometry', 'decryption'].map(
  (part) => `marquetry-${part}.wasm`,
)
const [CORE, GZIP, BROTLI, FILTER, ORDER] = PARTS

describe('the modules that a page loads', needsBrowser, () => {
  let site
  before(async () => {
    site = await startBrowser()
    const dist = join(packageFolder, 'dist')
    for (const name of readdirSync(dist).filter((name) => /\.(js|wasm)$/.test(name))) {
      const type = name.endsWith('.js') ? 'text/javascript' : 'application/wasm'
      site.route(`/dist/${name}`, type, readFileSync(join(dist, name)))
    }
  })
  after(() => site?.close())

  /** A page that notes the modules that it gets. Those in `missing` are not deployed. */
  async function openPage(context, missing = []) {
    const page = await site.open()
    context.after(() => page.close())
    const modules = []
    await page.route(/\.wasm$|embedded/, (route) => {
      const name = basename(route.request().url())
      if (missing.includes(name)) return route.fulfill({ status: 404 })
      modules.push(name)
      return route.continue()
    })
    const call = (entry, name, ...args) =>
      page.evaluate(
        async ([entry, name, args]) => {
          const library = await import(`/dist/${entry}.js`)
          if (name === 'readParquetSync') args[0] = await (await fetch(args[0])).arrayBuffer()
          try {
            const body = await library[name](...args)
            if (!(body instanceof Uint8Array)) return body
            await fetch('/result', { method: 'POST', body })
          } catch ({ code, message }) {
            return `${code}: ${message}`
          }
        },
        [entry, name, args],
      )
    const assertReads = async (path, options, entry = 'index', name = 'readParquet') => {
      assert.equal(await call(entry, name, site.host(path), options), undefined)
      await assertReadsAs(site.take('/result'), path, options)
    }
    return { page, modules, call, assertReads }
  }

  for (const entry of ['index', 'worker']) {
    test(`${entry}.js loads a codec once, and only for a selected chunk`, async (context) => {
      const { modules, assertReads } = await openPage(context)
      for (const codec of ['snappy', 'zstd', 'lz4']) await assertReads(files[codec], {}, entry)
      await assertReads(files.mixed, { columns: ['id'] }, entry)
      assert.deepEqual(modules, [CORE])
      await assertReads(files.mixed, { columns: ['id', 'word'] }, entry)
      await assertReads(files.gzip, {}, entry)
      assert.deepEqual(modules, [CORE, GZIP])
      await assertReads(files.mixed, {}, entry)
      await assertReads(files.brotli, {}, entry)
      assert.deepEqual(modules, [CORE, GZIP, BROTLI])
    })

    for (const [options, rows, sides] of [
      [{ offset: 3, limit: 2 }, [3, 4], []],
      [{ filter: { id: { $in: [7, 2] } } }, [2, 7], [FILTER]],
      [{ take: [7, 2, 7] }, [7, 2, 7], [ORDER]],
      [{ orderBy: 'word', limit: 2 }, [0, 97], [ORDER]],
      [{ filter: { id: { $lt: 2 } }, take: [5, 1, 0] }, [1, 0], [FILTER, ORDER]],
    ]) {
      test(`${entry}.js loads [${sides}] for ${Object.keys(options)}`, async (context) => {
        const { modules, call } = await openPage(context)
        assert.equal(await call(entry, 'readParquet', site.host(files.snappy), options), undefined)
        await assertReadsAs(site.take('/result'), files.snappy, { rows })
        assert.deepEqual(modules.toSorted(), [CORE, ...sides])
      })
    }

    test(`${entry}.js names a missing side module, and tries again`, async (context) => {
      const missing = [FILTER]
      const { call } = await openPage(context, missing)
      const read = () => call(entry, 'readParquet', site.host(files.snappy), { filter: { id: 2 } })
      assert.match(await read(), /^INIT: .*marquetry-filter\.wasm" answered with status 404/)
      missing.length = 0
      assert.equal(await read(), undefined)
      await assertReadsAs(site.take('/result'), files.snappy, { rows: [2] })
    })

    test(`${entry}.js names a missing codec, and tries again at the next read`, async (context) => {
      const missing = [GZIP, 'embedded-gzip.js']
      const { call, assertReads } = await openPage(context, missing)
      const failure = await call(entry, 'readParquet', site.host(files.gzip))
      assert.match(failure, /^INIT: .*marquetry-gzip\.wasm" answered with status 404/)
      await assertReads(files.snappy, {}, entry)
      missing.length = 0
      await assertReads(files.gzip, {}, entry)
    })
  }

  test("rows give INIT if the main entry's script is missing", async (context) => {
    const { page, call } = await openPage(context)
    await page.route(/index\.js$/, (route) => route.fulfill({ status: 404 }))
    const failure = await call('rows', 'readRows', site.host(files.snappy))
    assert.match(failure, /^INIT: Could not load a part of marquetry's code/)
  })

  test("a filter loads its column's codec, unless statistics answer it", async (context) => {
    const { modules, call } = await openPage(context)
    const read = (word) =>
      call('rows', 'readRows', site.host(files.mixed), {
        columns: ['id'],
        filter: { word },
        limit: 2,
      })
    assert.deepEqual(await read('zebra'), [])
    assert.deepEqual(modules, [CORE, FILTER])
    assert.deepEqual(await read('word 5'), [{ id: 5n }, { id: 102n }])
    assert.deepEqual(modules, [CORE, FILTER, GZIP])
  })

  test('codecs load while the data is on its way', async (context) => {
    const { page, modules } = await openPage(context)
    // The source holds back all but the footer until both have arrived.
    const bytes = await page.evaluate(async (address) => {
      const { openParquet } = await import('/dist/index.js')
      const buffer = await (await fetch(address)).arrayBuffer()
      let gate
      const file = await openParquet({
        byteLength: buffer.byteLength,
        slice: async (start, end) => (await gate) ?? buffer.slice(start, end),
      })
      gate = new Promise((resolve) => {
        new PerformanceObserver(() => {
          const loaded = performance.getEntriesByType('resource')
          if (loaded.filter(({ name }) => /gzip|brotli/.test(name)).length === 2) resolve()
        }).observe({ type: 'resource' })
      })
      return (await file.read({ signal: AbortSignal.timeout(60_000) })).length
    }, site.host(files.mixed))
    assert.ok(bytes > 0)
    assert.deepEqual(modules.toSorted(), [BROTLI, CORE, GZIP])
  })

  test('a damaged page is CORRUPT, and the codec still works', async (context) => {
    const { call, assertReads } = await openPage(context)
    const failure = await call('index', 'readParquet', site.host(files['damaged-gzip']))
    assert.match(failure, /^CORRUPT: In column "id", row group 0: A page does not decompress/)
    await assertReads(files.gzip)
  })

  for (const args of [[], [`/dist/${FULL}`]]) {
    test(`after init(${args}), one module serves every kind of read`, async (context) => {
      const { modules, call, assertReads } = await openPage(context)
      await call('index', 'init', ...args)
      await assertReads(files.mixed, {}, 'index', 'readParquetSync')
      await assertReads(files.mixed, {}, 'worker')
      assert.deepEqual(modules, [FULL])
    })
  }

  test('a synchronous read asks for init(), which adds all the rest to the core', async (context) => {
    const { modules, call, assertReads } = await openPage(context)
    await assertReads(files.snappy)
    const failure = await call('index', 'readParquetSync', site.host(files.mixed))
    assert.match(failure, /^INIT: .*Call `await init\(\)`/)
    await call('index', 'init')
    await assertReads(files.mixed, {}, 'index', 'readParquetSync')
    const options = { filter: { id: { $lt: 2 } }, take: [5, 1, 0] }
    assert.equal(await call('index', 'readParquetSync', site.host(files.mixed), options), undefined)
    await assertReadsAs(site.take('/result'), files.mixed, { rows: [1, 0] })
    assert.deepEqual(modules.toSorted(), PARTS.toSorted())
  })

  test('a site may deploy marquetry.wasm alone', async (context) => {
    const { modules, assertReads } = await openPage(context, PARTS)
    await assertReads(files.mixed)
    assert.deepEqual(modules, [FULL])
  })

  test('a site may deploy no .wasm file', async (context) => {
    const { modules, assertReads } = await openPage(context, [FULL, ...PARTS])
    await assertReads(files.gzip)
    assert.deepEqual(modules, ['embedded.js', 'embedded-gzip.js'])
  })
})
