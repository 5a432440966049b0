// hf://datasets/OWNER/NAME[@REVISION]/PATH, on the Hugging Face Hub.

import { rejectValue } from '../../base/check.js'
import type { OpenOptions } from '../../base/types.js'
import type { Entry } from '../types.js'
import { asFolder, type Listing, splitGlob, startListing } from './listing.js'
import { encodePath, fetchPages, type Network } from './pages.js'

const HUB = 'https://huggingface.co'
/** Two kinds of revision keep their slashes. */
const LOCATION =
  /^hf:\/\/datasets\/(\w[\w.-]*\/\w[\w.-]*)(?:@(refs\/(?:convert|pr)\/[^/]+|[^/]+))?(?:\/(.*))?$/s

function parseLocation(
  location: string,
  endpoint = HUB,
): Record<'tree' | 'files' | 'path', string> {
  const [, repository, given = 'main', path = ''] = LOCATION.exec(location) ?? []
  if (!repository) rejectValue('The location', 'like hf://datasets/OWNER/NAME/folder/', location)
  // The short name is DuckDB's.
  const name = given === '~parquet' ? 'refs/convert/parquet' : given.replace(/%2F/gi, '/')
  const [hub, revision] = [asFolder(endpoint), encodeURIComponent(name)]
  return {
    tree: `${hub}api/datasets/${repository}/tree/${revision}/`,
    files: `${hub}datasets/${repository}/resolve/${revision}/`,
    path,
  }
}

export function locateHubFile(location: string, endpoint?: string): string {
  const { files, path } = parseLocation(location, endpoint)
  return files + encodePath(path)
}

export async function listHub(location: string, network: Network): Promise<Entry[]> {
  const { tree, path } = parseLocation(location, network.options.endpoint)
  const { root, glob } = splitGlob(path)
  if (glob === undefined && path.endsWith('.parquet')) return [{ source: location }]
  const prefix = asFolder(root)
  const start = asFolder(location.slice(0, location.length - path.length))
  // Every repository has other files too, such as its README.
  const listing = await startListing(location, start + prefix, glob ?? '**/*.parquet')
  const first = `${(tree + encodePath(prefix)).slice(0, -1)}?recursive=true`
  const options = { ...network.options, fetch: fetchFromHub(network.options.fetch) }
  await fetchPages(listing, first, { ...network, options }, (text, headers) => {
    for (const { path, size } of readPage(listing, text)) {
      const name = listing.nameOf(path, prefix)
      if (listing.wants(name)) listing.add(name, start + path, size)
    }
    return findNextPage(listing, headers.get('link') ?? '', new URL(first))
  })
  return listing.finish()
}

function readPage(listing: Listing, text: string): { path: string; size: number }[] {
  try {
    const items: { type: string; path: string; size: number }[] = JSON.parse(text)
    const files = items.filter(({ type }) => type !== 'directory')
    const isWhole = ({ path, size }: (typeof items)[0]): boolean =>
      // It throws for half a surrogate pair.
      encodePath(path) !== '' && Number.isSafeInteger(size) && size >= 0
    if (!files.every(isWhole)) throw new Error('a file lacks its path or size')
    return files
  } catch (cause) {
    throw listing.failure('the reply is cut off, or is not a listing. Check the endpoint', cause)
  }
}

/** https://www.rfc-editor.org/rfc/rfc8288 */
function findNextPage(listing: Listing, link: string, first: URL): string | undefined {
  const [, target] = /<([^<>]*)>[^<]*;\s*rel="?next\b/i.exec(link) ?? []
  if (target === undefined) return undefined
  try {
    const next = new URL(target, first)
    if (next.origin === first.origin) return next.href
  } catch {
    // As bad as another origin, which must not be sent the token.
  }
  throw listing.failure('its next page lies on another origin. Check the endpoint')
}

/** The Hub says how long to wait in its RateLimit header, and our client looks in Retry-After. */
export function fetchFromHub(send: OpenOptions['fetch']): OpenOptions['fetch'] {
  return async (url, init) => {
    const response = await (send ?? fetch)(url, init)
    if (response?.status !== 429) return response
    const [, seconds] = /\bt=(\d+)/.exec(response.headers.get('ratelimit') ?? '') ?? []
    if (!seconds) return response
    response.body?.cancel?.().catch(() => {})
    return new Response(null, { status: 429, headers: { 'retry-after': seconds } })
  }
}
