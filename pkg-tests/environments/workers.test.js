// marquetry/worker, and the workers of marquetry/dataset, in production builds.
import assert from 'node:assert/strict'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { promisify } from 'node:util'
import * as esbuild from 'esbuild'
import * as vite from 'vite'
import webpack from 'webpack'
import { needsBrowser } from '../support/browser.js'
import { assertPagesRead, visit } from './support/pages.js'
import { createProject, orders, writePages } from './support/project.js'
import { serveFolder } from './support/site.js'

const NAMES = ['pooled', 'parts']

describe('marquetry/worker', needsBrowser, () => {
  test('Vite finds its script', async (context) => {
    const root = createProject(['pages'])
    const input = writePages(root, NAMES)
    await vite.build({
      root,
      configFile: false,
      logLevel: 'error',
      build: { rolldownOptions: { input } },
    })
    await assertPagesRead((await serveFolder(context, join(root, 'dist'))).origin, NAMES)
  })

  test("Vite's dev server finds it too", async (context) => {
    const root = createProject(['pages'])
    writePages(root, NAMES)
    cpSync(orders, join(root, 'public/orders.parquet'))
    const options = { root, configFile: false, logLevel: 'error' }
    const server = await vite.createServer({ ...options, server: { host: '127.0.0.1', port: 0 } })
    context.after(() => server.close())
    await server.listen()
    await assertPagesRead(new URL(server.resolvedUrls.local[0]).origin, NAMES)
  })

  test('webpack finds its script', async (context) => {
    const project = createProject(['pages'])
    const path = join(project, 'dist')
    const entry = Object.fromEntries(NAMES.map((name) => [name, `./${name}.js`]))
    const options = { context: project, entry, output: { path } }
    const stats = await promisify(webpack)({ mode: 'production', performance: false, ...options })
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'))
    writePages(path, NAMES, { type: 'text/javascript' })
    await assertPagesRead((await serveFolder(context, path)).origin, NAMES)
  })

  test('with esbuild it asks for its script, and reads once that is copied', async (context) => {
    const project = createProject(['pages'])
    const outdir = join(project, 'dist')
    const entryPoints = NAMES.map((name) => join(project, `${name}.js`))
    await esbuild.build({ entryPoints, outdir, bundle: true, format: 'esm' })
    writePages(outdir, NAMES)
    const { origin } = await serveFolder(context, outdir)
    await assert.rejects(
      visit(`${origin}/pooled.html`),
      /Could not start a worker.*worker-thread\.js/,
    )
    const script = 'worker-thread.js'
    cpSync(join(project, 'node_modules/marquetry/dist', script), join(outdir, script))
    await assertPagesRead(origin, NAMES)
  })
})
