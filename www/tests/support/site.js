// The built viewer under a sub-path on loopback, with files to open.
import assert from 'node:assert/strict'
import { statSync } from 'node:fs'
import { join } from 'node:path'
import { after, before } from 'node:test'
import sirv from 'sirv'
import { serve } from '../../../pkg-tests/support/server.js'
import { folder, here, pathOf } from './files.js'
import { findListing, findPath } from './stores.js'

const BASE = '/some/where/'

/** Gives a site for the tests of the enclosing suite. They share a tab, since a new one is slow. */
export function useSite({ launch }) {
  let browser
  let page
  let viewer
  let files
  let visits = 0
  const faults = []
  /** While `gate` is pending no file is served, and with a `status` that is every answer. */
  const traffic = {}
  before(async () => {
    ;[browser, viewer, files] = await Promise.all([launch(), serveViewer(), serveFiles(traffic)])
    page = await browser.newPage()
    page.on('pageerror', (error) => faults.push(error.message))
    page.on('console', (message) => {
      if (/Content.Security.Policy/.test(message.text())) faults.push(message.text())
    })
    page.on('request', (request) => {
      const isOurs = [viewer.origin, files.origin].includes(new URL(request.url()).origin)
      if (!isOurs || request.method() === 'POST') faults.push(request.url())
    })
  })
  after(async () => {
    await browser?.close()
    viewer?.close()
    files?.close()
  })

  const site = {
    traffic,
    url: (name) => `${files.origin}/${name}.parquet`,
    origin: () => files.origin,
    /** The query makes each visit load the page anew. */
    link: (address) =>
      `${viewer.origin}${BASE}?${visits}#${typeof address === 'string' ? address : new URLSearchParams(address)}`,
    /** A page that fails its test on an exception, a breach of the policy or a foreign request. */
    async visit(test, address = {}, viewport = { width: 1440, height: 640 }) {
      test.after(() => assert.deepEqual(faults.splice(0), []))
      visits++
      Object.assign(traffic, { requests: 0, bytes: 0, gate: undefined, status: undefined })
      await page.setViewportSize(viewport)
      await page.goto(site.link(address))
      return page
    },
    open: (test, name, address, viewport) =>
      site.visit(test, { url: site.url(name), ...address }, viewport),
    async openOnPhone(test, name) {
      const phone = await browser.newPage({ viewport: { width: 360, height: 700 }, hasTouch: true })
      test.after(() => phone.close())
      await phone.goto(site.link({ url: site.url(name) }))
      return phone
    },
    async openLocal(test, name, viewport) {
      const page = await site.visit(test, {}, viewport)
      await page.locator('[type=file]').first().setInputFiles(pathOf(name))
      return page
    },
  }
  return site
}

function serveViewer() {
  const serveFile = sirv(here('../../dist'), { maxAge: 3600 })
  return serve((request, response) => {
    if (!request.url.startsWith(BASE)) return response.writeHead(404).end()
    request.url = request.url.slice(BASE.length - 1)
    return serveFile(request, response)
  })
}

/** Another origin, as a bucket would be. */
function serveFiles(traffic) {
  const serveFile = sirv(folder, { dev: true })
  return serve(async (request, response) => {
    if (request.url === '/no-cors.parquet') return response.end()
    response.setHeader('access-control-allow-origin', '*')
    response.setHeader('access-control-allow-headers', 'range')
    response.setHeader('access-control-expose-headers', 'content-range')
    if (request.method === 'OPTIONS') return response.end()
    await traffic.gate
    if (traffic.status) return response.writeHead(traffic.status).end()
    const listing = findListing(request.url)
    if (listing) return response.end(listing)
    request.url = findPath(request.url)
    // sirv takes a suffix range for a prefix.
    const suffix = /^bytes=-(\d+)$/.exec(request.headers.range)?.[1]
    const size = statSync(join(folder, request.url), { throwIfNoEntry: false })?.size
    if (suffix && size) request.headers.range = `bytes=${Math.max(0, size - suffix)}-${size - 1}`
    traffic.requests++
    response.on('pipe', (body) => body.on('data', ({ length }) => (traffic.bytes += length)))
    return serveFile(request, response)
  })
}
