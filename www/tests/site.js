// The built viewer under a sub-path on loopback, with files to open, in Chromium.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdtempSync, rmSync, statSync, symlinkSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { chromium } from 'playwright-core'
import sirv from 'sirv'
import { serve } from '../../pkg-tests/support/server.js'
import { skipUnless } from '../../pkg-tests/support/skip.js'
import { findChromium } from '../../scripts/setup/chromium.js'

const BASE = '/some/where/'
const here = (path) => fileURLToPath(new URL(path, import.meta.url))
const executablePath = findChromium()

export const needsBrowser = skipUnless(executablePath, 'there is no chromium on PATH')

export async function startSite() {
  const folder = mkdtempSync(join(tmpdir(), 'marquetry-viewer-'))
  execFileSync(process.env.MARQUETRY_PYTHON, [here('make_files.py'), folder])
  const flights = here('../node_modules/vega-datasets/data/flights-3m.parquet')
  symlinkSync(flights, join(folder, 'flights-3m.parquet'))

  const serveFile = sirv(folder, { dev: true })
  const serveSite = sirv(here('../dist'), { dev: true })
  const traffic = { requests: 0, bytes: 0, gate: undefined }
  const site = await serve((request, response) => {
    if (!request.url.startsWith(BASE)) return response.writeHead(404).end()
    request.url = request.url.slice(BASE.length - 1)
    return serveSite(request, response)
  })
  // Another origin, as a bucket would be.
  const files = await serve(async (request, response) => {
    response.setHeader('access-control-allow-origin', '*')
    response.setHeader('access-control-allow-headers', 'range')
    response.setHeader('access-control-expose-headers', 'content-range')
    if (request.method === 'OPTIONS') return response.end()
    await traffic.gate
    // sirv takes a suffix range for a prefix.
    const suffix = /^bytes=-(\d+)$/.exec(request.headers.range)?.[1]
    const size = statSync(join(folder, request.url), { throwIfNoEntry: false })?.size
    if (suffix && size) request.headers.range = `bytes=${Math.max(0, size - suffix)}-${size - 1}`
    traffic.requests++
    response.on('pipe', (body) => body.on('data', ({ length }) => (traffic.bytes += length)))
    return serveFile(request, response)
  })
  // Chromium refuses to start its sandbox as root.
  const chromiumSandbox = process.getuid?.() !== 0
  const browser = await chromium.launch({ executablePath, chromiumSandbox })

  return {
    traffic,
    path: (name) => join(folder, `${name}.parquet`),
    url: (name) => `${files.origin}/${name}.parquet`,
    /** A page that fails its test on an exception, a breach of the policy or a foreign request. */
    async visit(test, address = {}, options = {}) {
      const page = await browser.newPage({ viewport: { width: 1440, height: 800 }, ...options })
      const faults = []
      page.on('pageerror', (error) => faults.push(error.message))
      page.on('console', (message) => {
        if (/Content Security Policy/.test(message.text())) faults.push(message.text())
      })
      page.on('request', (request) => {
        const isOurs = [site.origin, files.origin].includes(new URL(request.url()).origin)
        if (!isOurs || request.postData()) faults.push(request.url())
      })
      test.after(async () => {
        await page.close()
        assert.deepEqual(faults, [])
      })
      Object.assign(traffic, { requests: 0, bytes: 0, gate: undefined })
      await page.goto(`${site.origin}${BASE}#${new URLSearchParams(address)}`)
      return page
    },
    async close() {
      await browser.close()
      site.close()
      files.close()
      rmSync(folder, { recursive: true })
    },
  }
}
