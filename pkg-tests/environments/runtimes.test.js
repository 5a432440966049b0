import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { describe, test } from 'node:test'
import { build } from 'esbuild'
import { assertReadsAs } from '../support/oracle.js'
import { createProject, mixed, orders, runIn } from './support/project.js'
import { findBun, findRuntime, needsRuntimes } from './support/runtimes.js'
import { assertScriptReads } from './support/scripts.js'
import { serveFolder } from './support/site.js'

const DENO_FLAGS = ['--cached-only', '--allow-read', '--allow-write', '--allow-net=127.0.0.1']
const RUNTIMES = [
  [`Node ${process.versions.node}`, {}, () => [process.execPath]],
  ['Node 24', needsRuntimes, () => [findRuntime('node')]],
  ['Deno', needsRuntimes, () => [findRuntime('deno'), 'run', ...DENO_FLAGS]],
  ['Bun', {}, () => [findBun(), '--no-install']],
]

for (const [name, options, command] of RUNTIMES) {
  describe(name, options, () => {
    const assertReads = (script, source) => {
      const [program, ...args] = command()
      return assertScriptReads(createProject(['servers']), program, [...args, script], source)
    }
    test('reads a path', () => assertReads('import.js'))
    test('reads a path synchronously, with the slim entry', () => assertReads('sync.js', orders))
    test('reads through require', () => assertReads('require.cjs'))
    test('has one ParquetError for require and import', async () => {
      const [program, ...args] = command()
      const project = createProject(['servers'])
      const env = { DENO_DIR: join(project, '.deno') }
      assert.equal(await runIn(project, program, [...args, 'both.cjs'], env), 'true\n')
    })
    test('reads a URL', async (context) => {
      const { origin } = await serveFolder(context, createProject([]))
      await assertReads('import.js', `${origin}/mixed.parquet`)
    })
  })
}

test('a Cloudflare Worker asks for a module, and reads with one', needsRuntimes, async () => {
  const project = createProject(['servers'])
  // As Wrangler bundles.
  const { metafile } = await build({
    absWorkingDir: project,
    entryPoints: ['cloudflare.js'],
    outdir: 'out',
    bundle: true,
    format: 'esm',
    conditions: ['workerd', 'worker', 'browser'],
    loader: { '.wasm': 'copy' },
    metafile: true,
  })
  const wasm = basename(Object.keys(metafile.outputs).find((path) => path.endsWith('.wasm')))
  const args = ['miniflare.js', import.meta.resolve('miniflare'), mixed, wasm]
  await runIn(project, findRuntime('node'), args)
  assert.match(readFileSync(join(project, 'bare'), 'utf8'), /pass init\(\) a compiled module/)
  await assertReadsAs(readFileSync(join(project, 'init')), mixed)
})
