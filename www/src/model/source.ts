import { fail } from './problem'

export interface RemoteSource {
  url: string
  /** Of an S3-compatible store, or of a Hub. */
  endpoint?: string
}

export interface LocalFile {
  file: File
  /** With the folders that were chosen or dropped. */
  path: string
}

export type Source = RemoteSource | { files: LocalFile[] }

const SCHEME = /^[a-z][a-z\d+.-]*:/i
const STORE = /^(?:s3a?|gs|hf):\/\//
/** Before a slash: a dotted name that ends in letters, an IP address or `localhost`, and a port. */
const HOST = /^(?:(?:[\p{L}\d-]+\.)+\p{L}{2,}|\d+(?:\.\d+){3}|\[[\da-f:]+\]|localhost)(?::\d+)?\//iu
const LOOPBACK = /^(?:localhost|127\.[\d.]+|\[::1\])[:/]/i

export function isInStore(url: string): boolean {
  return STORE.test(url)
}

/** Whether it is opened as a dataset, though that may turn out to have one file. */
export function isDataset(source: Source): boolean {
  if ('url' in source) return isInStore(source.url)
  return source.files.length !== 1 || source.files.some(({ path }) => path.includes('/'))
}

/** `example.com/a.parquet` names another host, and not a folder on ours. */
export function addScheme(url: string): string {
  if (!HOST.test(url)) return url
  return `${LOOPBACK.test(url) ? 'http' : 'https'}://${url}`
}

/** A link may name a file beside the viewer by its name alone, but nobody who types one means that. */
export function isTypedUrl(url: string): boolean {
  return SCHEME.test(addScheme(url)) || /^\.{0,2}\//.test(url)
}

/** With an absolute URL, since the worker would resolve a relative one against its own script. */
export function resolveSource(source: Source, base: string): Source {
  if (!('url' in source)) return source
  if (isInStore(source.url)) {
    const endpoint = source.endpoint && addScheme(source.endpoint.replace(/\/?$/, '/'))
    return { ...source, endpoint }
  }
  const text = addScheme(source.url)
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined
  if (url && /^https?:$/.test(url.protocol)) return { url: url.href }
  return fail('ADDRESS', 'An address must start with https://, http://, s3://, gs:// or hf://.')
}

export function nameSource(source: Source): string {
  if (!('url' in source)) {
    const roots = new Set(source.files.map(({ path }) => path.split('/')[0]))
    return roots.size === 1 ? [...roots][0] || 'file' : `${source.files.length} files`
  }
  // Without a query, or the part that is a glob.
  const path = source.url.replace(isInStore(source.url) ? /[^/]*[*?[{].*/s : /[?#].*/s, '')
  const name = path.split('/').findLast(Boolean) ?? 'file'
  try {
    return decodeURIComponent(name)
  } catch {
    return name
  }
}
