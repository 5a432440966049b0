import { once } from 'node:events'
import { createReadStream, statSync } from 'node:fs'
import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'
import { extname, join } from 'node:path'

const PAGE =
  '<!doctype html><title>bench</title><script type="module" src="chromium/host.js"></script>'
const TYPES: Record<string, string> = { '.js': 'text/javascript', '.wasm': 'application/wasm' }

const HEADERS = {
  // An isolated page gets a clock with steps of 5 µs instead of 100.
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-embedder-policy': 'require-corp',
  'cache-control': 'no-store',
}

/** Serves the stage on loopback for as long as we run, and returns its URL. */
export async function serveStage(stage: string): Promise<string> {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url ?? '/', 'http://127.0.0.1')
    const path = join(stage, pathname)
    if (pathname === '/') {
      response.writeHead(200, { ...HEADERS, 'content-type': 'text/html' }).end(PAGE)
    } else if (statSync(path, { throwIfNoEntry: false })?.isFile()) {
      const type = TYPES[extname(path)] ?? 'application/octet-stream'
      createReadStream(path).pipe(response.writeHead(200, { ...HEADERS, 'content-type': type }))
    } else {
      response.writeHead(404).end()
    }
  })
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`
}
