import assert from 'node:assert/strict'
import { readdirSync, readFileSync, realpathSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { root } from '../../scripts/system/paths.js'
import { importEntry, packageFolder, wasmPath } from '../support/package.js'

test('the package under test lies outside the repository', () => {
  assert.ok(!realpathSync(packageFolder).startsWith(realpathSync(root)))
})

test('each entry exports the documented names and no others', async () => {
  const main = ['ParquetError', 'init', 'openParquet', 'readParquet', 'readParquetSync']
  for (const [entry, names] of Object.entries({
    marquetry: main,
    'marquetry/slim': main,
    'marquetry/rows': ['iterateColumns', 'iterateRows', 'readColumns', 'readRows'],
    'marquetry/worker': ['ParquetError', 'openParquet', 'readParquet'],
    'marquetry/dataset': ['ParquetError', 'openDataset'],
  }))
    assert.deepEqual(Object.keys(await importEntry(entry)), names)
})

test('inner modules cannot be imported', () =>
  assert.rejects(importEntry('marquetry/dist/open.js'), { code: 'ERR_PACKAGE_PATH_NOT_EXPORTED' }))

test('the tarball holds the build, its types and the licences, and no sources', () => {
  const names = readdirSync(packageFolder).filter((name) => name !== 'README.md')
  assert.deepEqual(names.sort(), ['LICENSE-APACHE', 'LICENSE-MIT', 'dist', 'package.json'])
  const { exports } = JSON.parse(readFileSync(join(packageFolder, 'package.json')))
  assert.match(readFileSync(join(packageFolder, exports['.'].types), 'utf8'), /readParquet/)
})

test('the module is the SIMD128 build', () => {
  const module = new WebAssembly.Module(readFileSync(wasmPath))
  const [features] = WebAssembly.Module.customSections(module, 'target_features')
  assert.ok(Buffer.from(features).includes('simd128'))
})
