import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { build, createServer } from 'vite'
import { needsBrowser } from '../support/browser.js'
import { assertPagesRead, PAGES } from './support/pages.js'
import { createProject, mixed, orders, writePages } from './support/project.js'
import { listModuleKinds, serveFolder } from './support/site.js'

/** Bytes, for all that a page downloads but the Parquet file. `mixed` needs gzip and Brotli too. */
const BUDGETS = { full: 175_000, slim: 150_000, mixed: 295_000 }

async function serveBuild(context, names) {
  const root = createProject(['pages'])
  const input = writePages(root, names)
  // The dev server has set it for this process.
  process.env.NODE_ENV = 'production'
  await build({ root, configFile: false, logLevel: 'error', build: { rolldownOptions: { input } } })
  return serveFolder(context, join(root, 'dist'))
}

describe('Vite', needsBrowser, () => {
  test('the dev server', async (context) => {
    const root = createProject(['pages'])
    writePages(root, PAGES)
    cpSync(orders, join(root, 'public/orders.parquet'))
    cpSync(mixed, join(root, 'public/mixed.parquet'))
    const options = { root, configFile: false, logLevel: 'error' }
    const server = await createServer({ ...options, server: { host: '127.0.0.1', port: 0 } })
    context.after(() => server.close())
    await server.listen()
    await assertPagesRead(new URL(server.resolvedUrls.local[0]).origin)
  })

  test('a build', async (context) => {
    const site = await serveBuild(context, PAGES)
    await assertPagesRead(site.origin)
    assert.deepEqual(listModuleKinds(site), ['file'])
  })

  for (const [name, budget] of Object.entries(BUDGETS)) {
    test(`the ${name} page downloads at most ${budget} bytes`, async (context) => {
      const site = await serveBuild(context, [name])
      await assertPagesRead(site.origin, [name])
      let total = 0
      for (const [path, input] of site.sent) {
        const { length } = execFileSync('gzip', ['-9'], { input })
        context.diagnostic(`${path}: ${length}`)
        total += length
      }
      context.diagnostic(`${name}: ${total} bytes with gzip -9`)
      assert.deepEqual(listModuleKinds(site), ['file'])
      assert.ok(total <= budget, `${total} bytes`)
    })
  }
})
