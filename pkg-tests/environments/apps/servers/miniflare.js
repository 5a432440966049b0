// Runs the bundle of cloudflare.js in workerd, and saves its answers.
import { readFileSync, writeFileSync } from 'node:fs'
import { resolve } from 'node:path'

const [library, source, wasm] = process.argv.slice(2)
const { Miniflare, convertV4MiniflareOptions } = await import(library)
const options = {
  host: '127.0.0.1',
  // Otherwise it downloads the values of `request.cf`.
  cf: false,
  outboundService: () => new Response(null, { status: 502 }),
  compatibilityDate: '2026-01-01',
  modulesRoot: resolve('out'),
  modules: [
    { type: 'ESModule', path: resolve('out/cloudflare.js') },
    { type: 'CompiledWasm', path: resolve('out', wasm) },
  ],
}
const workerd = new Miniflare(convertV4MiniflareOptions(options))
try {
  for (const name of ['bare', 'init']) {
    const url = new URL(name, await workerd.ready)
    const response = await fetch(url, { method: 'POST', body: readFileSync(source) })
    writeFileSync(name, new Uint8Array(await response.arrayBuffer()))
  }
} finally {
  await workerd.dispose()
}
