// A folder that a page was given: as a directory handle, or as the Files in it.

import { throwIfAborted } from '../../base/abort.js'
import { classOf, describeCause } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { isBlob } from '../../source/blob.js'
import type { Entry } from '../types.js'
import { asFolder, Listing } from './listing.js'

export function isDirectoryHandle(value: unknown): value is FileSystemDirectoryHandle {
  const handle = value as Partial<FileSystemDirectoryHandle> | null | undefined
  return handle?.kind === 'directory' && typeof handle.values === 'function'
}

export async function listHandle(
  root: FileSystemDirectoryHandle,
  signal: AbortSignal | undefined,
): Promise<Entry[]> {
  const listing = new Listing(root.name, asFolder(root.name))
  const walk = async (folder: FileSystemDirectoryHandle, prefix: string): Promise<void> => {
    for await (const child of folder.values()) {
      throwIfAborted(signal)
      const name = prefix + child.name
      if (isDirectoryHandle(child)) {
        if (listing.enters(name)) await walk(child, `${name}/`)
      } else if (listing.wants(name)) {
        const file = await (child as FileSystemFileHandle).getFile()
        listing.add(name, file, file.size)
      }
    }
  }
  try {
    await walk(root, '')
  } catch (cause) {
    throwIfAborted(signal)
    if (cause instanceof ParquetError) throw cause
    throw listing.failure(`${describeCause(cause)}. Choose the folder again`, cause)
  }
  return listing.finish()
}

export function findFilePath(value: unknown): string | undefined {
  const file = isBlob(value) ? (value as Partial<File>) : undefined
  return file?.webkitRelativePath || file?.name
}

/** If all the items are Files from inside folders, only those that a listing would have. */
export function chooseFromFolders(given: Iterable<unknown>): unknown[] {
  const items = [...given]
  const paths = items.map((item) => findFilePath(item) ?? '')
  if (items.length === 0 || !paths.every((path) => path.includes('/'))) return items
  // The folder's own name is never hidden.
  const folder = (paths[0] as string).replace(/\/.*/s, '/')
  const root = paths.every((path) => path.startsWith(folder)) ? folder : ''
  const listing = new Listing(folder, root)
  const chosen = (items as File[]).filter((file, at) => {
    const name = (paths[at] as string).slice(root.length)
    if (!listing.wants(name)) return false
    listing.add(name, file, file.size)
    return file.size > 0
  })
  const sorted = listing.finish()
  // Nobody chose the order of an input's files.
  return classOf(given) === 'FileList' ? sorted : chosen
}
