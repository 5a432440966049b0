import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { buildPackage } from '../build/package.js'
import { buildViewer, viewerFolder } from '../build/viewer.js'
import { setUpChromium } from '../setup/chromium.js'
import { installDependencies } from '../setup/dependencies.js'
import { setUpPython } from '../setup/python.js'
import { setUpRuntimes } from '../setup/runtimes.js'
import { setUpRust } from '../setup/rust.js'
import { setUpWasmBindgen, setUpWasmPack } from '../setup/wasm-tools.js'
import { Failure, log } from '../system/log.js'
import { runParts } from '../system/parts.js'
import { root } from '../system/paths.js'
import { run } from '../system/run.js'

/** @param {string[]} names */
export default async function test(names) {
  const corpus = join(root, '../shared/corpus/parquet-testing/data')
  if (existsSync(corpus)) process.env.PARQUET_TEST_DATA ||= corpus
  await setUpRust()
  await runParts(
    {
      rust: testRust,
      'wasm-node': () => testWasm(['--node']),
      'wasm-browser': testWasmInBrowser,
      package: () => testPackage([]),
      environments: testEnvironments,
      www: testViewer,
    },
    names,
  )
}

/** The crate's default features are those of the full module, and the slim one has `zstd`. */
async function testRust() {
  await run('cargo', ['test'])
  const slim = ['--no-default-features', '--features', 'zstd']
  await run('cargo', ['test', ...slim, '--test', 'oracle', 'zstandard'])
}

/**
 * @param {string[]} engine
 * @param {NodeJS.ProcessEnv} [env]
 */
async function testWasm(engine, env) {
  await setUpWasmBindgen()
  await setUpWasmPack()
  await run('wasm-pack', ['test', '--mode', 'no-install', ...engine], { env })
}

async function testWasmInBrowser() {
  const env = setUpChromium()
  if (env) return testWasm(['--headless', '--chrome', '--test', 'portable'], env)
  const reason = 'the browser tests need chromium and chromedriver on PATH'
  if (process.env.CI === 'true') throw new Failure(`CI may skip nothing, and ${reason}.`)
  log(`SKIPPED: ${reason}.`)
}

async function testEnvironments() {
  await installDependencies(join(root, 'pkg-tests/environments'))
  await setUpRuntimes()
  await testPackage(['environments'])
}

async function testViewer() {
  await buildViewer()
  await setUpPython()
  await setUpRuntimes()
  await run(process.execPath, ['--test', 'tests/viewer.test.js'], { cwd: viewerFolder })
}

/** @param {string[]} filters */
async function testPackage(filters) {
  const folder = join(root, 'pkg-tests')
  await buildPackage()
  await setUpPython()
  await installDependencies(folder)
  await run('npm', ['test', '--', ...filters], { cwd: folder })
}
