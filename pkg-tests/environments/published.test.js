// What the tarball declares, and what it gives away.
import assert from 'node:assert/strict'
import { readFileSync, writeFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { test } from 'node:test'
import { listFiles } from '../../scripts/system/files.js'
import { root } from '../../scripts/system/paths.js'
import { importEntry, packageFolder } from '../support/package.js'
import { createProject, orders, runIn, tarball, tool } from './support/project.js'

const NODE = { module: 'nodenext', types: ['node'], typeRoots: [join(root, 'node_modules/@types')] }
const CONSUMERS = {
  'a page': ['web.ts', { module: 'preserve', lib: ['es2022', 'dom'], types: [] }],
  'a worker': ['web.ts', { module: 'preserve', lib: ['es2022', 'webworker'], types: [] }],
  Node: ['node.ts', { ...NODE, lib: ['es2022'] }],
}

test('publint passes', () => runIn(root, tool('publint'), ['run', tarball, '--strict']))

test('arethetypeswrong passes', () => {
  const modules = ['marquetry.wasm', 'marquetry-slim.wasm']
  const flags = ['--no-definitely-typed', '--exclude-entrypoints']
  return runIn(root, tool('attw'), [tarball, ...flags, ...modules])
})

for (const [name, [file, options]] of Object.entries(CONSUMERS)) {
  test(`strict TypeScript for ${name} compiles`, async () => {
    const project = createProject(['types'])
    const strict = { strict: true, exactOptionalPropertyTypes: true, skipLibCheck: false }
    const compilerOptions = { ...strict, ...options, target: 'es2022', noEmit: true }
    writeFileSync(
      join(project, 'tsconfig.json'),
      JSON.stringify({ compilerOptions, files: [file] }),
    )
    await runIn(project, join(root, 'node_modules/.bin/tsc'), [])
  })
}

test('the entries share one ParquetError, and slim has the exports of the main one', async () => {
  const names = ['marquetry', 'marquetry/slim', 'marquetry/rows']
  const [full, slim, rows] = await Promise.all(names.map(importEntry))
  assert.deepEqual(Object.keys(slim), Object.keys(full))
  assert.equal(slim.ParquetError, full.ParquetError)
  await assert.rejects(rows.readRows(orders, { columns: ['none'] }), full.ParquetError)
})

test("no file holds the builder's folders or a registry's name", () => {
  for (const name of listFiles(join(packageFolder, 'dist'))) {
    const content = readFileSync(join(packageFolder, 'dist', name))
    for (const trace of [`${root}/`, `${homedir()}/`, 'registry/src', 'crates.io']) {
      assert.ok(!content.includes(trace), `${name} holds ${trace}`)
    }
  }
})
