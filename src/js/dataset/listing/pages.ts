// Fetches the pages of a remote listing, with the retries and timeouts of any other request.

import { joinBytes } from '../../base/bytes.js'
import { ParquetError } from '../../base/error.js'
import { Client } from '../../source/http/client.js'
import type { Reply } from '../../source/http/reply.js'
import type { Limiter } from '../../source/limiter.js'
import type { DatasetOptions } from '../types.js'
import type { Listing } from './listing.js'

/** A full page has under 2 MB. */
const LARGEST_PAGE = 32 * 2 ** 20
/** A store may send empty pages, which the limit on names does not count. */
const MOST_PAGES = 10_000

export interface Network {
  options: DatasetOptions
  limiter: Limiter
}

/** `take` gives the address of the next page, if there is one. */
export async function fetchPages(
  listing: Listing,
  first: string,
  { options, limiter }: Network,
  take: (text: string, headers: Headers) => string | undefined,
): Promise<void> {
  const context = { signal: options.signal, traffic: { bytes: 0, requests: 0 } }
  const seen = new Set<string>()
  for (let url: string | undefined = first; url !== undefined; ) {
    if (seen.has(url) || seen.size === MOST_PAGES)
      throw listing.failure('its pages never end. Check the server')
    seen.add(url)
    const client: Client = new Client(new URL(url), options, limiter)
    const { text, headers } = await client
      .withSlot(context, (send) => send({}, readPage))
      .catch((error: unknown) => {
        throw explainFailure(listing, error)
      })
    url = take(text, headers)
  }
}

async function readPage(reply: Reply): Promise<{ text: string; headers: Headers }> {
  const parts: Uint8Array[] = []
  let size = 0
  await reply.read((part) => {
    size += part.length
    if (size <= LARGEST_PAGE) return parts.push(part) > 0
    throw new ParquetError('IO', `a page has over ${LARGEST_PAGE} bytes. Check the endpoint.`)
  })
  return { text: new TextDecoder().decode(joinBytes(parts)), headers: reply.response.headers }
}

function explainFailure(listing: Listing, error: unknown): unknown {
  if (!(error instanceof ParquetError) || error.code !== 'IO') return error
  const { status } = error
  if (status === 401 || status === 403) {
    const remedy = 'Listing is a permission of its own: pass credentials by fetch or requestInit'
    return listing.failure(`the server answered with status ${status}. ${remedy}`, error)
  }
  const region = status === 301 ? " Give the endpoint of the bucket's region." : ''
  return listing.failure(error.message + region, error)
}

export function encodePath(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/')
}
