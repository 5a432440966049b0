import assert from 'node:assert/strict'
import { join } from 'node:path'
import { test } from 'node:test'
import { promisify } from 'node:util'
import webpack from 'webpack'
import { needsBrowser } from '../support/browser.js'
import { assertPagesRead, PAGES } from './support/pages.js'
import { createProject, writePages } from './support/project.js'
import { assertScriptReads } from './support/scripts.js'
import { listModuleKinds, serveFolder } from './support/site.js'

async function build(options) {
  // Its only advice would be about the size of the module.
  const stats = await promisify(webpack)({ mode: 'production', performance: false, ...options })
  assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString('errors-warnings'))
}

test('webpack, for a browser', needsBrowser, async (context) => {
  const project = createProject(['pages'])
  const path = join(project, 'dist')
  const entry = Object.fromEntries(PAGES.map((name) => [name, `./${name}.js`]))
  await build({ context: project, entry, output: { path } })
  writePages(path, PAGES, { type: 'text/javascript' })
  const site = await serveFolder(context, path)
  await assertPagesRead(site.origin)
  assert.deepEqual(listModuleKinds(site), ['file'])
})

test('webpack, for Node', async () => {
  const project = createProject(['servers'])
  const output = { path: join(project, 'dist'), filename: '[name].cjs' }
  await build({ context: project, target: 'node', entry: './import.js', output })
  await assertScriptReads(project, process.execPath, ['dist/main.cjs'])
})
