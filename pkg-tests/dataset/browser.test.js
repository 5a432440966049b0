// Datasets in Chromium: from a folder input, a directory handle, a bucket and a Hub.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { after, before, describe, test } from 'node:test'
import { Random } from '../damage/random.js'
import { times } from '../filters/generate.js'
import { needsBrowser, startBrowser } from '../support/browser.js'
import { bundle } from '../support/bundle.js'
import { packageFolder } from '../support/package.js'
import { randomRead } from './generate.js'
import { hostBucket, hostHub, loadObjects } from './stores.js'
import { assertLikeDuckDb, listPaths, root } from './support.js'

const CASES = 12

describe('in Chromium', needsBrowser, () => {
  let browser
  before(async () => {
    browser = await startBrowser()
    browser.route('/dataset.js', 'text/javascript', await bundle('marquetry/dataset'))
    const thread = readFileSync(join(packageFolder, 'dist/worker-thread.js'))
    browser.route('/worker-thread.js', 'text/javascript', thread)
    browser.route('/input', 'text/html', '<input type="file" webkitdirectory>')
  })
  after(() => browser?.close())

  /** `open` runs in the page, and sets `globalThis.dataset`. */
  async function check(name, page, open, argument) {
    await page.evaluate(open, argument)
    const names = await page.evaluate(() => dataset.schema.map(({ name }) => name))
    const random = new Random(`chromium ${name}`)
    const cases = []
    for (const { options, sql } of times(CASES, () => randomRead(random, names, 900))) {
      await page.evaluate(async (options) => {
        await fetch('/result', { method: 'POST', body: await dataset.read(options) })
      }, options)
      // DuckDB has other paths.
      const ours = options.fileName
        ? `SELECT * REPLACE (replace(filename, '${root}/', '${argument.root}') AS filename) FROM (${sql})`
        : sql
      cases.push({ sql: ours, ipc: browser.take('/result'), label: options })
    }
    await page.close()
    assertLikeDuckDb(listPaths(name), cases)
  }

  test("pyarrow's files from a folder input", async () => {
    const page = await browser.open('/input')
    await page.setInputFiles('input', join(root, 'pyarrow'))
    const open = async () => {
      const { openDataset } = await import('/dataset.js')
      globalThis.dataset = await openDataset(document.querySelector('input').files)
    }
    await check('pyarrow', page, open, { root: '' })
  })

  test("DuckDB's files from a directory handle", async () => {
    const objects = [...loadObjects('duckdb', 'duckdb/'), ['duckdb/_SUCCESS', Buffer.of(1)]]
    const open = async ({ objects }) => {
      const top = await navigator.storage.getDirectory()
      for (const [path, base64] of objects) {
        const names = path.split('/')
        let folder = top
        for (const name of names.slice(0, -1))
          folder = await folder.getDirectoryHandle(name, { create: true })
        const writable = await (
          await folder.getFileHandle(names.at(-1), { create: true })
        ).createWritable()
        await writable.write(Uint8Array.from(atob(base64), (it) => it.charCodeAt(0)))
        await writable.close()
      }
      const { openDataset } = await import('/dataset.js')
      globalThis.dataset = await openDataset(await top.getDirectoryHandle('duckdb'))
    }
    const encoded = objects.map(([path, bytes]) => [path, bytes.toString('base64')])
    await check('duckdb', await browser.open(), open, { root: '', objects: encoded })
  })

  const openRemote = async ({ location, options }) => {
    globalThis.dataset = await (await import('/dataset.js')).openDataset(location, options)
  }

  test("Polars' files from a bucket on another origin", async (t) => {
    const { origin } = await hostBucket(t, loadObjects('polars', 'polars/'))
    const argument = {
      root: 's3://lake/',
      location: 's3://lake/polars/**/*.parquet',
      options: { endpoint: origin },
    }
    await check('polars', await browser.open(), openRemote, argument)
  })

  test('drifting files from a Hub, in workers, with a token that stays there', async (t) => {
    const hub = await hostHub(t, loadObjects('drifting', 'drifting/'))
    const requestInit = { headers: { authorization: 'Bearer made-up' } }
    const options = { endpoint: hub.origin, requestInit, workers: 2 }
    const location = 'hf://datasets/acme/trips/'
    await check('drifting', await browser.open(), openRemote, { root: location, location, options })
    assert.ok(hub.cdn.requests.length > 0)
    assert.ok(hub.cdn.requests.every(({ headers }) => !headers.authorization))
  })
})
