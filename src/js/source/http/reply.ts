// Reads a reply's headers and body. CORS hides all but Content-Length and Last-Modified of these
// headers, unless the server exposes them.

import type { Caller, Range } from '../input.js'
import type { Client } from './client.js'

/** Node 20's fetch never ends a body that it cannot decode, as a slice of a gzip file is. */
const ENCODED_START_MILLISECONDS = 3000

export interface ContentRange extends Range {
  total: number | undefined
}

export function readContentRange({ headers }: Response): ContentRange | undefined {
  const match = /^bytes[ =](\d+)-(\d+)\/(\d+|\*)$/i.exec(headers.get('content-range') ?? '')
  if (!match) return undefined
  return {
    start: Number(match[1]),
    end: Number(match[2]) + 1,
    total: match[3] === '*' ? undefined : Number(match[3]),
  }
}

/** Whether a reply is the whole file, and no range of it. */
export function isWhole(response: Response): boolean {
  return response.status !== 206 && !response.headers.has('content-range')
}

export function isEncoded({ headers }: Response): boolean {
  return (headers.get('content-encoding') ?? 'identity') !== 'identity'
}

/** Whether a reply is a slice of a compressed form of the file, rather than a compressed slice. */
export function isSliceOfEncoded(response: Response): boolean {
  const range = readContentRange(response)
  const length = Number(response.headers.get('content-length'))
  return isEncoded(response) && range !== undefined && length === range.end - range.start
}

/** Of the body as fetch gives it. */
export function readContentLength(response: Response): number | undefined {
  const text = response.headers.get('content-length') ?? ''
  return /^\d+$/.test(text) && !isEncoded(response) ? Number(text) : undefined
}

/** Hands each part of the body to `take`, until that returns false. */
export async function readBody(
  client: Client,
  response: Response,
  { traffic }: Caller,
  take: (part: Uint8Array) => boolean,
): Promise<void> {
  const reader = response.body?.getReader?.()
  const next = async (): Promise<Uint8Array | undefined> => {
    try {
      if (reader) return (await reader.read()).value
      return response.bodyUsed ? undefined : new Uint8Array(await response.arrayBuffer())
    } catch (cause) {
      throw client.setback('broke off. Check the network, or raise retries', cause)
    }
  }
  const isSuspect = isEncoded(response) && !isWhole(response)
  const stall = isSuspect
    ? setTimeout(() => reader?.cancel().catch(() => {}), ENCODED_START_MILLISECONDS)
    : undefined
  try {
    const first = await next().finally(() => clearTimeout(stall))
    for (let part = first; part; part = reader && (await next())) {
      traffic.bytes += part.length
      if (!take(part)) return
    }
  } finally {
    reader?.cancel().catch(() => {})
  }
}
