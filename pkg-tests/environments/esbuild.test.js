import assert from 'node:assert/strict'
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import * as esbuild from 'esbuild'
import { needsBrowser } from '../support/browser.js'
import { wasmPath } from '../support/package.js'
import { assertPagesRead, PAGES } from './support/pages.js'
import { createProject, writePages } from './support/project.js'
import { assertScriptReads } from './support/scripts.js'
import { listModuleKinds, serveFolder } from './support/site.js'

/** Returns the output folder. No node_modules is left for it to lean on. */
async function build(app, names, options) {
  const project = createProject([app])
  const outdir = join(project, 'dist')
  const entryPoints = names.map((name) => join(project, `${name}.js`))
  const { warnings } = await esbuild.build({ entryPoints, outdir, bundle: true, ...options })
  assert.deepEqual(warnings, [])
  rmSync(join(project, 'node_modules'), { recursive: true })
  return outdir
}

describe('esbuild, for a browser', needsBrowser, () => {
  const split = { format: 'esm', splitting: true, minify: true }

  test('with its defaults, which have no import.meta', async (context) => {
    const names = PAGES.filter((name) => name !== 'threaded')
    const folder = await build('pages', names, {})
    writePages(folder, names, { type: 'text/javascript' })
    await assertPagesRead((await serveFolder(context, folder)).origin, names)
  })

  test('with splitting, and no import of Node', async (context) => {
    const folder = await build('pages', [...PAGES, 'thread'], split)
    for (const name of readdirSync(folder)) {
      assert.doesNotMatch(readFileSync(join(folder, name), 'utf8'), /["'`]node:/, name)
    }
    writePages(folder, PAGES)
    const site = await serveFolder(context, folder)
    await assertPagesRead(site.origin)
    assert.deepEqual(listModuleKinds(site), ['embedded'])
  })

  test('with a page in place of the .wasm file, and then with the file', async (context) => {
    const folder = await build('pages', ['full'], split)
    writePages(folder, ['full'])
    writeFileSync(join(folder, 'marquetry.wasm'), '<!doctype html>')
    const site = await serveFolder(context, folder)
    await assertPagesRead(site.origin, ['full'])
    site.sent.clear()
    cpSync(wasmPath, join(folder, 'marquetry.wasm'))
    await assertPagesRead(site.origin, ['full'])
    assert.deepEqual(listModuleKinds(site), ['file'])
  })
})

describe('esbuild, for Node', () => {
  const node = { platform: 'node', format: 'esm' }

  test('as a module', async () => {
    await assertScriptReads(await build('servers', ['import'], node), process.execPath, [
      'import.js',
    ])
  })

  test('as CommonJS', async () => {
    const options = { platform: 'node', outExtension: { '.js': '.cjs' } }
    const folder = await build('servers', ['import'], options)
    await assertScriptReads(folder, process.execPath, ['import.cjs'])
  })

  test('a synchronous read asks for init()', async () => {
    const reading = assertScriptReads(await build('servers', ['sync'], node), process.execPath, [
      'sync.js',
    ])
    await assert.rejects(reading, /ParquetError: .*Call `await init\(\)`/)
  })
})
