// Tells the kinds of location apart.

import { rejectValue } from '../../base/check.js'
import { describeUrl, isLocation } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { chooseFromFolders, isDirectoryHandle, listHandle } from './browser.js'
import { listBucket, locateObject } from './bucket.js'
import { findLocalPath, listFolder } from './folder.js'
import { decodeEscapes } from './hive.js'
import { listHub, locateHubFile } from './hub.js'
import type { Network } from './pages.js'

const BUCKET = /^(s3a?|gs):\/\//
const HUB = /^hf:\/\//

/** Sources and entries, which have not been checked. */
export async function listFiles(files: unknown, network: Network): Promise<unknown[]> {
  const { options } = network
  if (isDirectoryHandle(files)) return listHandle(files, options.signal)
  if (!isLocation(files) || files === '') {
    if (Symbol.iterator in Object(files) && !ArrayBuffer.isView(files) && files !== '')
      return chooseFromFolders(files as Iterable<unknown>)
    return rejectValue('The files', 'a folder, a glob, a directory handle or a list', files)
  }
  const stored = findStoredPath(files)
  if (stored) return (BUCKET.test(stored) ? listBucket : listHub)(stored, network)
  const path = findLocalPath(files)
  if (path !== undefined) return listFolder(path, options.signal)
  if (!/^[^?#]*(\*|\/$)/.test(String(files))) return [files]
  throw new ParquetError(
    'INVALID_OPTION',
    `${describeUrl(files)} cannot be listed, as HTTP has no way to. Pass a list of URLs, or an s3://, gs:// or hf:// location.`,
  )
}

/** The text of an s3://, gs:// or hf:// location. Only a `URL` has escapes: a key is written as it is. */
export function findStoredPath(location: URL | string): string | undefined {
  const text = String(location)
  if (!BUCKET.test(text) && !HUB.test(text)) return undefined
  return typeof location === 'string' ? text : decodeEscapes(text.replace(/%2F/gi, '%252F'))
}

export function locateStored(path: string, endpoint: string | undefined): string {
  return (BUCKET.test(path) ? locateObject : locateHubFile)(path, endpoint)
}

export function isOnHub(path: string): boolean {
  return HUB.test(path)
}
