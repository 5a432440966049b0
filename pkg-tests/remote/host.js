// A file server that follows RFC 9110, until a test's `behave` says otherwise.
import { serve } from '../support/server.js'

/** The right reply to a Range header, which may be undefined. */
export function answer(bytes, range, tag = '"1"') {
  const headers = { 'accept-ranges': 'bytes', etag: tag }
  const [, first, last] = /^bytes=(\d*)-(\d*)$/.exec(range ?? '') ?? []
  if (first === undefined) return { status: 200, headers, body: bytes }
  const size = bytes.length
  const start = first === '' ? Math.max(0, size - Number(last)) : Number(first)
  const end = first === '' || last === '' ? size : Math.min(size, Number(last) + 1)
  if (start >= end) return { status: 416, headers: { 'content-range': `bytes */${size}` } }
  headers['content-range'] = `bytes ${start}-${end - 1}/${size}`
  return { status: 206, headers, body: bytes.subarray(start, end) }
}

/**
 * `behave(request, reply)` may give another reply, or a promise of one. The connection of a reply
 * with `cutAfter` breaks after so many bytes of its body, and with `isReset` before its head.
 */
export async function host(bytes, behave = () => {}, listen = serve) {
  const requests = []
  const server = await listen(async ({ method, url, headers }, response) => {
    const { range } = headers
    const isSuffix = /^bytes=-/.test(range)
    const request = { method, url, headers, range, isSuffix, index: requests.length, sent: 0 }
    request.closed = new Promise((resolve) => response.on('close', resolve))
    requests.push(request)
    const right = answer(bytes, range)
    const reply = (await behave(request, right)) ?? right
    const { status, body = Buffer.of(), cutAfter, isChunked, isReset } = reply
    if (isReset) return response.socket.destroy()
    const length = isChunked ? {} : { 'content-length': body.length }
    response.writeHead(status, { ...length, ...reply.headers })
    if (method !== 'HEAD') request.sent = cutAfter ?? body.length
    if (cutAfter === undefined) response.end(method === 'HEAD' ? undefined : body)
    else response.write(body.subarray(0, cutAfter), () => response.socket?.end())
  })
  return {
    ...server,
    url: `${server.origin}/data.parquet`,
    requests,
    sent: () => requests.reduce((sum, { sent }) => sum + sent, 0),
  }
}

/** The same, until the test ends. */
export async function hostDuring(context, ...args) {
  const server = await host(...args)
  context.after(() => server.close())
  return server
}

export function withHeaders(reply, changes) {
  const entries = Object.entries({ ...reply.headers, ...changes })
  return { ...reply, headers: Object.fromEntries(entries.filter(([, it]) => it !== undefined)) }
}

/** What lets another origin send ranges and see their headers. */
export const OPEN_CORS = {
  'access-control-allow-origin': '*',
  'access-control-allow-headers': 'range',
  'access-control-expose-headers': 'content-range, etag, accept-ranges',
  'access-control-max-age': '600',
}
