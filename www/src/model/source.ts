import { fail } from './problem'

export interface RemoteSource {
  url: string
}

export interface LocalSource {
  file: File
}

export type Source = RemoteSource | LocalSource

const SCHEME = /^[a-z][a-z\d+.-]*:/i
/** Before a slash: a dotted name that ends in letters, an IP address or `localhost`, and a port. */
const HOST = /^(?:(?:[\p{L}\d-]+\.)+\p{L}{2,}|\d+(?:\.\d+){3}|\[[\da-f:]+\]|localhost)(?::\d+)?\//iu
const LOOPBACK = /^(?:localhost|127\.[\d.]+|\[::1\])[:/]/i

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
  const text = addScheme(source.url)
  const url = URL.canParse(text, base) ? new URL(text, base) : undefined
  if (url && /^https?:$/.test(url.protocol)) return { url: url.href }
  return fail('ADDRESS', 'The address of a file must start with https:// or http://.')
}

export function nameSource(source: Source): string {
  if (!('url' in source)) return source.file.name || 'file'
  const path = source.url.replace(/[?#].*/s, '')
  const name = path.split('/').findLast(Boolean) ?? 'file'
  try {
    return decodeURIComponent(name)
  } catch {
    return name
  }
}
