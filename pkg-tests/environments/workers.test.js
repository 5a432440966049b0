// marquetry/worker in production builds. Vite's are among the pages of vite.test.js.
import assert from 'node:assert/strict'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { describe, test } from 'node:test'
import * as esbuild from 'esbuild'
import webpack from 'webpack'
import { needsBrowser } from '../support/browser.js'
import { assertPagesRead, visit } from './support/pages.js'
import { createProject, writePages } from './support/project.js'
import { serveFolder } from './support/site.js'

const NAMES = ['pooled']

describe('marquetry/worker', needsBrowser, () => {
  test('webpack finds its script', async (context) => {
    const project = createProject(['pages'])
    const path = join(project, 'dist')
    const options = { context: project, entry: { pooled: './pooled.js' }, output: { path } }
    const stats = await promisify(webpack)({ mode: 'production', performance: false, ...options })
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'))
    writePages(path, NAMES, { type: 'text/javascript' })
    await assertPagesRead((await serveFolder(context, path)).origin, NAMES)
  })

  test('with esbuild it asks for its script, and reads once that is copied', async (context) => {
    const project = createProject(['pages'])
    const outdir = join(project, 'dist')
    const entryPoints = [join(project, 'pooled.js')]
    await esbuild.build({ entryPoints, outdir, bundle: true, format: 'esm' })
    writePages(outdir, NAMES)
    const { origin } = await serveFolder(context, outdir)
    await assert.rejects(visit(`${origin}/pooled.html`), /Could not start a worker.*worker-thread\.js/)
    const script = 'worker-thread.js'
    cpSync(join(project, 'node_modules/marquetry/dist', script), join(outdir, script))
    await assertPagesRead(origin, NAMES)
  })
})
