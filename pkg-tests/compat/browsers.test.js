// The README's oldest browsers are those that the scripts and the modules really need.
import assert from 'node:assert/strict'
import { execFileSync, spawnSync } from 'node:child_process'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { transformSync } from 'esbuild'
import { entries } from '../../scripts/build/entries.js'
import { variants, wasmFiles } from '../../scripts/build/variants.js'
import { setUpRust } from '../../scripts/setup/rust.js'
import { setUpWasmOpt } from '../../scripts/setup/wasm-tools.js'
import { root, sourceFolder } from '../../scripts/system/paths.js'
import { consumerFolder, packageFolder } from '../support/package.js'
import { findFeatures, firstVersion } from './features.js'

/** What the modules may use: wasm-opt's name for each feature, and browser-compat-data's. */
const WASM_FEATURES = {
  simd: 'fixed-width-SIMD',
  'reference-types': 'reference-types',
  'bulk-memory': 'bulk-memory-operations',
  multivalue: 'multi-value',
  'sign-ext': 'sign-extension-operations',
  'nontrapping-float-to-int': 'non-trapping-float-to-int-conversions',
}
/** Features that no name in the code gives away. */
const UNNAMED = ['api.Worker.Worker.ecmascript_modules', 'webassembly.BigInt-to-i64-integration']
/** Features that the code tests for, and does without. */
const OPTIONAL = ['javascript.builtins.Symbol.dispose']

function readFloor(page) {
  const pattern =
    /Chrome (?<chrome>\d+), Firefox (?<firefox>\d+),? (and )?Safari (?<safari>\d+\.\d)/
  return { ...pattern.exec(readFileSync(join(root, page), 'utf8').replace(/\s+/g, ' ')).groups }
}

const floor = readFloor('README.md')
const dist = join(packageFolder, 'dist')

test('the stated browsers are the first with every built-in, Web API and wasm feature in use', () => {
  const files = [
    ...entries.filter(({ name }) => name !== 'cli').map(({ name }) => `entries/${name}.ts`),
    'entries/worker-thread.ts',
    ...variants.map(({ glue }) => `engine/generated/${glue}.js`),
  ].map((name) => join(sourceFolder, name))
  const used = findFeatures(files, {
    '#platform': [join(sourceFolder, 'base/platform/current.ts')],
  })
  const wasm = Object.values(WASM_FEATURES).map((name) => `webassembly.${name}`)
  const needed = [...used.keys(), ...UNNAMED, ...wasm].filter((path) => !OPTIONAL.includes(path))
  for (const [browser, stated] of Object.entries(floor)) {
    const first = Math.max(...needed.map((path) => firstVersion(path, browser)))
    const newest = needed.find((path) => firstVersion(path, browser) === first)
    const reason = `${newest} (${used.get(newest) ?? 'listed here'}) needs ${browser} ${first}`
    assert.equal(Number(stated), first, reason)
  }
  assert.deepEqual(readFloor('docs/bundlers.md'), floor)
})

test('the search finds each kind of use, and no name of our own', () => {
  const path = join(consumerFolder, 'sample.ts')
  writeFileSync(
    path,
    `export async function use(list: readonly number[], blob: Blob, reply?: Response) {
      const { withResolvers } = Promise
      for await (const _ of blob.stream()) list.toSorted()
      const own = { union() {}, structuredClone: 1 }
      own.union()
      new Map().keys().toArray()
      return [AbortSignal.any([]), reply?.bytes(), new Uint8Array().findLast(Boolean),
        Float16Array, globalThis.requestIdleCallback, new Intl.Segmenter(), own.structuredClone]
    }`,
  )
  const found = [...findFeatures([path]).keys()].map((it) => it.replace('javascript.builtins.', ''))
  const expected = `Promise.withResolvers api.ReadableStream.@@asyncIterator Array.toSorted
    Iterator.toArray api.AbortSignal.any_static api.Response.bytes TypedArray.findLast Float16Array
    api.Window.requestIdleCallback Intl.Segmenter`
  for (const feature of expected.split(/\s+/)) assert.ok(found.includes(feature), feature)
  assert.doesNotMatch(found.join(), /union|structuredClone/)
})

test('the scripts have no syntax that those browsers lack', () => {
  const target = Object.entries(floor).map(([browser, version]) => browser + version)
  // esbuild rewrites just what a target cannot parse.
  const suits = (code) =>
    transformSync(code, { target, format: 'esm' }).code ===
    transformSync(code, { target: 'esnext', format: 'esm' }).code
  const scripts = readdirSync(dist).filter((name) => name.endsWith('.js') && name !== 'cli.js')
  assert.ok(scripts.includes('index.js'))
  for (const name of scripts) assert.ok(suits(readFileSync(join(dist, name), 'utf8')), name)
  for (const newer of ['export const letters = /[\\p{L}--a]/v', '{ using file = open() }'])
    assert.ok(!suits(newer), newer)
})

test('the modules validate with only the listed wasm features', async () => {
  await setUpRust()
  await setUpWasmOpt()
  const bare = join(consumerFolder, 'bare.wasm')
  const validate = (features) =>
    spawnSync('wasm-opt', [bare, '--mvp-features', ...features.map((it) => `--enable-${it}`)], {
      stdio: 'ignore',
    }).status
  // browser-compat-data does not list mutable globals, which are part of WebAssembly 1.0.
  const allowed = [...Object.keys(WASM_FEATURES), 'mutable-globals']
  for (const wasm of wasmFiles) {
    // wasm-opt would turn on whatever this section of the module lists.
    const strip = ['--strip-target-features', '--strip-debug', '--no-validation']
    execFileSync('wasm-opt', [join(dist, wasm), ...strip, '-o', bare])
    assert.equal(validate(allowed), 0, wasm)
    assert.equal(validate([]), 1, wasm)
  }
})
