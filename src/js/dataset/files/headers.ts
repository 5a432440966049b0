import { isLocation } from '../../base/describe.js'
import type { OpenOptions, Source } from '../../base/types.js'
import { fetchFromHub } from '../listing/hub.js'
import { findStoredPath, isOnHub, locateStored } from '../listing/location.js'
import type { DatasetOptions, Entry } from '../types.js'

/**
 * Headers hold tokens, so they go to one origin: that of `endpoint`, or else of the first store or
 * Hub in the list, or else of its first URL. The function gives the options of a file, from its
 * source as it was given and as it is fetched.
 */
export function confineHeaders(
  entries: Entry[],
  options: DatasetOptions,
): (given: Source, source: Source) => OpenOptions {
  const stored = entries
    .map(({ source }) => isLocation(source) && findStoredPath(source))
    .find(Boolean)
  let home = findOrigin(options.endpoint ?? (stored && locateStored(stored, undefined)))
  const forOthers = { ...options, requestInit: { ...options.requestInit, headers: undefined } }
  return (given, source) => {
    const origin = options.requestInit?.headers && findOrigin(source)
    home ??= origin
    const chosen = origin && origin !== home ? forOthers : options
    return isLocation(given) && isOnHub(String(given))
      ? { ...chosen, fetch: fetchFromHub(options.fetch) }
      : chosen
  }
}

function findOrigin(source: unknown): string | undefined {
  if (!isLocation(source)) return undefined
  try {
    const base = globalThis.document?.baseURI ?? globalThis.location?.href
    const { protocol, host } = new URL(source, base)
    return host ? `${protocol}//${host}` : undefined
  } catch {
    // A path, or an address that its open will refuse.
    return undefined
  }
}
