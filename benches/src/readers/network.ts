// A server within the process, as a `fetch`. It serves one file's bytes at every address, each
// after a fixed delay, and has only so many requests under way.

export const LATENCY_MS = 50

export interface Network {
  fetch: typeof fetch
  /** The addresses that have been asked for. */
  urls: Set<string>
}

export function createNetwork(bytes: Uint8Array<ArrayBuffer>, concurrency: number): Network {
  const urls = new Set<string>()
  const waiting: (() => void)[] = []
  let free = concurrency
  const respond: typeof fetch = async (url, init) => {
    urls.add(String(url))
    if (free > 0) free--
    else await new Promise<void>((resolve) => waiting.push(resolve))
    await new Promise((resolve) => setTimeout(resolve, LATENCY_MS))
    const next = waiting.shift()
    if (next) next()
    else free++

    const size = bytes.length
    const [, first, last] = /(\d*)-(\d*)/.exec(new Headers(init?.headers).get('range') ?? '') ?? []
    if (first === undefined) {
      const body = init?.method === 'HEAD' ? null : bytes
      return new Response(body, { headers: { 'content-length': String(size) } })
    }
    const start = first ? Number(first) : Math.max(0, size - Number(last))
    const end = first && last ? Math.min(size, Number(last) + 1) : size
    const headers = { 'content-range': `bytes ${start}-${end - 1}/${size}` }
    return new Response(bytes.subarray(start, end), { status: 206, headers })
  }
  return { fetch: respond, urls }
}
