// Counts round trips without a clock. The server holds its replies until the client has nothing
// more to ask, and then releases them as one wave.
import { execFileSync } from 'node:child_process'
import { once } from 'node:events'
import { createSecureServer } from 'node:http2'
import { setImmediate } from 'node:timers/promises'
import { host, OPEN_CORS, withHeaders } from './host.js'

/** Ends a wave whose other requests the client's network stack keeps back. */
const STALL_MILLISECONDS = 3000

/** Runs in Node and in a page. `settle` gives the number of requests open once no more come. */
export function watchFetch() {
  let [open, events] = [0, 0]
  const { port1, port2 } = new MessageChannel()
  const nextTask =
    globalThis.setImmediate ??
    ((resume) => {
      port1.onmessage = resume
      port2.postMessage(0)
    })
  return {
    async fetch(url, init) {
      open++
      events++
      try {
        const response = await fetch(url, init)
        return new Response(await response.arrayBuffer(), response)
      } finally {
        open--
        events++
      }
    },
    async settle() {
      for (let quiet = 0, seen = events; quiet < 50; seen = events) {
        await new Promise((resume) => nextTask(resume))
        quiet = events === seen ? quiet + 1 : 0
      }
      return open
    },
  }
}

/** `connections` is the most requests that the client can have on the wire. Preflights are not held. */
export async function hostInWaves(bytes, settle, { connections = 1000, listen } = {}) {
  const held = []
  const waves = []
  async function releaseWhenQuiet() {
    const deadline = Date.now() + STALL_MILLISECONDS
    while (Math.min(await settle(), connections) > held.length && Date.now() < deadline)
      await setImmediate()
    waves.push(held.length)
    for (const release of held.splice(0)) release()
  }
  const behave = async ({ method }, reply) => {
    if (method === 'OPTIONS') return { status: 200, headers: OPEN_CORS }
    await new Promise((release) => held.push(release) === 1 && releaseWhenQuiet())
    return withHeaders(reply, OPEN_CORS)
  }
  return { ...(await host(bytes, behave, listen)), waves }
}

/** Browsers speak HTTP/2 only over TLS, so this makes a throwaway certificate. */
export async function serveHttp2(handle) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test'
  const pem = execFileSync('openssl', [...request.split(' '), '-keyout', '-'], { stdio: 'pipe' })
  const server = createSecureServer({ key: pem, cert: pem }, handle).listen(0, '127.0.0.1').unref()
  server.on('session', (session) => session.unref())
  await once(server, 'listening')
  return { origin: `https://127.0.0.1:${server.address().port}`, close: () => server.close() }
}
