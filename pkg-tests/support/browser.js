// Chromium, and a loopback site that serves it the installed package.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { chromium } from 'playwright-core'
import { wasmFiles } from '../../scripts/build/variants.js'
import { findHeadlessChromium } from '../../scripts/setup/chromium.js'
import { bundle } from './bundle.js'
import { packageFolder } from './package.js'
import { serve } from './server.js'
import { skipUnless } from './skip.js'

const executablePath = findHeadlessChromium()

export const needsBrowser = skipUnless(executablePath, 'there is no chromium on PATH')

/** Pages import '/marquetry.js', and hand bytes back with a POST to any path. */
export async function startBrowser() {
  const routes = new Map()
  const uploads = new Map()
  const route = (path, type, body, headers = {}) => {
    routes.set(path, { body, headers: { 'content-type': type, ...headers } })
    return path
  }
  route('/', 'text/html', '<!doctype html>')
  route('/marquetry.js', 'text/javascript', await bundle('marquetry'))
  for (const wasm of wasmFiles) {
    route(`/${wasm}`, 'application/wasm', readFileSync(join(packageFolder, 'dist', wasm)))
  }

  const server = await serve(async (request, response) => {
    const { pathname } = new URL(request.url, server.origin)
    const found = routes.get(pathname)
    if (request.method === 'POST') uploads.set(pathname, await buffer(request))
    else response.writeHead(found ? 200 : 404, found?.headers)
    response.end(found?.body)
  })
  // Chromium refuses to start its sandbox as root.
  const chromiumSandbox = process.getuid?.() !== 0
  const browser = await chromium.launch({ executablePath, chromiumSandbox })

  /** A new page, where the package is not loaded yet. It accepts the tests' own certificates. */
  async function open(path = '/') {
    const page = await browser.newPage({ ignoreHTTPSErrors: true })
    await page.goto(server.origin + path)
    return page
  }

  return {
    route,
    open,
    /** Serves a file, and returns its address. */
    host: (path) => route(`/files/${routes.size}`, 'application/octet-stream', readFileSync(path)),
    /** The bytes that a page posted to a path. */
    take(path) {
      const body = uploads.get(path)
      if (!uploads.delete(path)) throw new Error(`Nothing was posted to ${path}.`)
      return body
    },
    /** Calls a function in a new page. */
    async evaluate(work, argument, path) {
      const page = await open(path)
      try {
        return await page.evaluate(work, argument)
      } finally {
        await page.close()
      }
    },
    async close() {
      await browser.close()
      server.close()
    },
  }
}
