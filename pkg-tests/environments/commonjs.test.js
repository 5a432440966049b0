// Test runners get the CommonJS copies if they need them, and nothing else does.
import assert from 'node:assert/strict'
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { build } from 'esbuild'
import { writeFiles } from '../support/files.js'
import { createProject, orders, runIn, suiteFolder, tool } from './support/project.js'
import { findRuntime, needsRuntimes } from './support/runtimes.js'
import { assertScriptReads } from './support/scripts.js'

const CITIES = `import json, sys, pyarrow.parquet as pq
print(json.dumps({"path": sys.argv[1], "cities": pq.read_table(sys.argv[1])["city"].to_pylist()}))`

const project = createProject(['runners', 'servers'])
const expected = await runIn(project, process.env.MARQUETRY_PYTHON, ['-c', CITIES, orders])
writeFileSync(join(project, 'expected.json'), expected)
symlinkSync((await writeFiles('encrypted')).uniform, join(project, 'secret.parquet'))
for (const name of ['jsdom', 'jest-environment-jsdom'])
  symlinkSync(join(suiteFolder, 'node_modules', name), join(project, 'node_modules', name))

const JEST = ['--testRegex=jest.cjs$', '--runInBand', '--no-watchman', '--cacheDirectory=.cache']
for (const [runner, environment, args] of [
  ['jest', 'node', JEST],
  ['jest', 'jsdom', [...JEST, '--env=jsdom']],
  ['vitest', 'jsdom', ['run', '--globals', '--environment=jsdom']],
]) {
  test(`${runner} reads files under ${environment}`, async () => {
    const json = runner === 'jest' ? '--json' : '--reporter=json'
    const report = await runIn(project, tool(runner), [...args, json], { ENVIRONMENT: environment })
    assert.equal(JSON.parse(report).numPassedTests, 6)
  })
}

test('Jest reads files on a Node that has more conditions', needsRuntimes, async () => {
  const report = await runIn(project, findRuntime('node'), [tool('jest'), ...JEST, '--json'])
  assert.equal(JSON.parse(report).numPassedTests, 6)
})

test('a bundler takes the ES modules for a require', async () => {
  const { exports } = JSON.parse(readFileSync(join(project, 'node_modules/marquetry/package.json')))
  const entries = Object.keys(exports).filter((name) => exports[name].require)
  const contents = entries.map((name) => `require('marquetry${name.slice(1)}')`).join('\n')
  for (const platform of ['browser', 'node']) {
    const options = { platform, format: 'esm', bundle: true, write: false, metafile: true }
    const { metafile } = await build({ stdin: { contents, resolveDir: project }, ...options })
    const inputs = Object.keys(metafile.inputs).join('\n')
    assert.match(inputs, /dist\/rows\.js/)
    assert.doesNotMatch(inputs, /\.cjs/)
  }
})

test('a Node that cannot require an ES module reads with the copy', async () => {
  const args = ['--no-experimental-require-module', 'require.cjs']
  await assertScriptReads(project, process.execPath, args)
})
