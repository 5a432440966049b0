// s3:// and gs://, by https://docs.aws.amazon.com/AmazonS3/latest/API/API_ListObjectsV2.html

import { rejectValue } from '../../base/check.js'
import { ParquetError } from '../../base/error.js'
import { failToLoad } from '../../engine/failure.js'
import type { Entry } from '../types.js'
import { asFolder, splitGlob, startListing } from './listing.js'
import { encodePath, fetchPages, type Network } from './pages.js'

/** `url` is the bucket's own, and ends in a slash. */
function parseLocation(location: string, endpoint?: string): { url: string; key: string } {
  const [, scheme, bucket, key = ''] = /^(\w+):\/\/(\w[\w.-]*)(?:\/(.*))?$/s.exec(location) ?? []
  if (!bucket) rejectValue('The location', 'like s3://bucket/folder/', location)
  if (endpoint) return { url: `${asFolder(endpoint)}${bucket}/`, key }
  if (scheme === 'gs') return { url: `https://storage.googleapis.com/${bucket}/`, key }
  // A name with dots would not match the certificate.
  const isHostName = /^[a-z\d-]+$/.test(bucket)
  const host = isHostName ? `${bucket}.s3.amazonaws.com` : `s3.amazonaws.com/${bucket}`
  return { url: `https://${host}/`, key }
}

export function locateObject(location: string, endpoint?: string): string {
  const { url, key } = parseLocation(location, endpoint)
  return url + encodePath(key)
}

export async function listBucket(location: string, network: Network): Promise<Entry[]> {
  const { url, key } = parseLocation(location, network.options.endpoint)
  const { root, glob } = splitGlob(key)
  const prefix = asFolder(root)
  const start = asFolder(location.slice(0, location.length - key.length))
  const listing = await startListing(location, start + prefix, glob)
  const { readPage } = await import('./bucket-page.js').catch(failToLoad)
  const first = `${url}?list-type=2&encoding-type=url&prefix=${encodeURIComponent(prefix)}`
  // Spark gives folders such names too, so only a listing can tell.
  const mayBeFile = glob === undefined && prefix !== root
  try {
    await fetchPages(listing, first, network, (text) => {
      const { objects, token } = readPage(listing, text)
      for (const { key, size } of objects) {
        const name = listing.nameOf(key, prefix)
        if (listing.wants(name)) listing.add(name, url + encodePath(key), size)
      }
      return token && `${first}&continuation-token=${encodeURIComponent(token)}`
    })
  } catch (error) {
    // A public file may lie in a bucket that cannot be listed, or that CORS hides.
    const isRefused = error instanceof ParquetError && error.code === 'IO' && listing.isEmpty
    if (!isRefused || !mayBeFile || !key.endsWith('.parquet')) throw error
  }
  return mayBeFile && listing.isEmpty ? [{ source: location }] : listing.finish()
}
