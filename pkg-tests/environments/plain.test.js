// The package's files as they are, with no bundler.
import assert from 'node:assert/strict'
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, test } from 'node:test'
import { needsBrowser } from '../support/browser.js'
import { FIREFOX_SETTINGS } from '../support/firefox.js'
import { assertReadsAs } from '../support/oracle.js'
import { assertPagesRead, PAGES, visit } from './support/pages.js'
import { createProject, orders, writePages } from './support/project.js'
import { findRuntime, needsRuntimes } from './support/runtimes.js'
import { listModuleKinds, serveFolder } from './support/site.js'

async function servePlain(context, options) {
  const project = createProject(['pages', 'plain'])
  const imports = {
    marquetry: '/node_modules/marquetry/dist/index.js',
    'marquetry/slim': '/node_modules/marquetry/dist/slim.js',
    'marquetry/rows': '/node_modules/marquetry/dist/rows.js',
  }
  const head = `<script type="importmap">${JSON.stringify({ imports })}</script>`
  writePages(project, [...PAGES, 'report'], { head })
  return { project, ...(await serveFolder(context, project, options)) }
}

describe('a module script in Chromium', needsBrowser, () => {
  for (const type of ['application/wasm', 'text/plain']) {
    test(`reads, with the module sent as ${type}`, async (context) => {
      const site = await servePlain(context, { types: { '.wasm': type } })
      await assertPagesRead(site.origin)
      assert.deepEqual(listModuleKinds(site), ['file'])
    })
  }

  test('is told of a policy that forbids wasm, and downloads no second copy', async (context) => {
    const headers = { 'content-security-policy': "script-src 'self' 'unsafe-inline'" }
    const site = await servePlain(context, { headers })
    await assert.rejects(visit(`${site.origin}/full.html`), /Add 'wasm-unsafe-eval'/)
    assert.deepEqual(listModuleKinds(site), ['file'])
  })

  test('is told of an engine without SIMD128', async (context) => {
    const site = await servePlain(context)
    // No current Chromium can turn SIMD128 off, so this acts as an old one does.
    const refuseSimd = () => {
      const refuse = () => Promise.reject(new WebAssembly.CompileError('invalid value type s128'))
      Object.assign(WebAssembly, {
        compile: refuse,
        compileStreaming: refuse,
        validate: () => false,
      })
    }
    await assert.rejects(visit(`${site.origin}/full.html`, refuseSimd), /no WebAssembly SIMD128/)
  })

  test('is told of an engine without WebAssembly', async (context) => {
    const site = await servePlain(context)
    const reading = visit(`${site.origin}/full.html`, () => delete globalThis.WebAssembly)
    await assert.rejects(reading, /WebAssembly turned on/)
  })

  test('is told which file is missing', async (context) => {
    const site = await servePlain(context)
    for (const name of ['marquetry.wasm', 'marquetry-core.wasm', 'embedded.js']) {
      rmSync(join(site.project, 'node_modules/marquetry/dist', name))
    }
    await assert.rejects(
      visit(`${site.origin}/full.html`),
      /marquetry-core\.wasm" answered with status 404/,
    )
  })
})

test('a module script in Firefox', needsRuntimes, async (context) => {
  const site = await servePlain(context)
  const profile = join(site.project, 'profile')
  mkdirSync(profile)
  const settings = Object.entries(FIREFOX_SETTINGS)
  const lines = settings.map(([name, value]) => `user_pref("${name}", ${value});\n`)
  writeFileSync(join(profile, 'user.js'), lines.join(''))

  const signal = AbortSignal.timeout(120_000)
  const posted = Promise.all(['/full', '/slim'].map((path) => site.nextPost(path, signal)))
  const args = ['--headless', '--no-remote', '--profile', profile, `${site.origin}/report.html`]
  const env = { ...process.env, HOME: profile, MOZ_CRASHREPORTER_DISABLE: '1' }
  // In a process group of its own, since conda-forge's `firefox` is a script that passes on no signal.
  const firefox = spawn(findRuntime('firefox'), args, { env, stdio: 'ignore', detached: true })
  const exit = once(firefox, 'exit')
  try {
    for (const ipc of await posted) await assertReadsAs(ipc, orders)
  } finally {
    process.kill(-firefox.pid, 'SIGKILL')
    await exit
  }
})
