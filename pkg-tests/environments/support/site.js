import { EventEmitter, once } from 'node:events'
import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { serve } from '../../support/server.js'
import { mixed, orders } from './project.js'

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.wasm': 'application/wasm' }

/** Serves a folder, /orders.parquet and /mixed.parquet until the test ends. `sent` has the folder's files that went out. */
export async function serveFolder(context, folder, { types, headers } = {}) {
  const sent = new Map()
  const posts = new EventEmitter()
  const server = await serve(async (request, response) => {
    const { pathname } = new URL(request.url, server.origin)
    if (request.method === 'POST') {
      posts.emit(pathname, await buffer(request))
      return response.end()
    }
    if (pathname === '/orders.parquet') return response.end(await readFile(orders))
    if (pathname === '/mixed.parquet') return response.end(await readFile(mixed))
    const body = await readFile(join(folder, pathname)).catch(() => undefined)
    if (!body) return response.writeHead(404).end()
    sent.set(pathname, body)
    const type = { ...TYPES, ...types }[extname(pathname)] ?? 'application/octet-stream'
    response.writeHead(200, { 'content-type': type, ...headers }).end(body)
  })
  context.after(server.close)
  return {
    origin: server.origin,
    sent,
    nextPost: async (path, signal) => (await once(posts, path, { signal }))[0],
  }
}

/** How a site's pages got the module: 'file', 'embedded' or both. */
export function listModuleKinds({ sent }) {
  const kinds = [...sent].flatMap(([path, body]) => {
    if (path.endsWith('.wasm')) return ['file']
    // The start of gzip, as base64.
    return body.includes('H4sIA') ? ['embedded'] : []
  })
  return [...new Set(kinds)].sort()
}
