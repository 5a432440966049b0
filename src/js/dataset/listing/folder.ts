// A folder or a glob on a server's disk.

import { platform } from '#platform'
import { throwIfAborted } from '../../base/abort.js'
import { isTurnOver, nextTurn } from '../../base/clock.js'
import { describeCause } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { builtin } from '../../base/platform/builtins.js'
import type { Entry } from '../types.js'
import { asFolder, splitGlob, startListing } from './listing.js'

/** A path on this disk as it was given, with slashes. */
export function findLocalPath(location: URL | string): string | undefined {
  const absolute = platform.files?.findPath(location)
  const path = absolute && !/^file:/i.test(String(location)) ? String(location) : absolute
  return path?.replaceAll(builtin('path').sep, '/')
}

export async function listFolder(path: string, signal: AbortSignal | undefined): Promise<Entry[]> {
  const { existsSync, readdirSync, realpathSync, statSync } = builtin('fs')
  const { join, resolve } = builtin('path')
  // A real name may have brackets in it.
  const exists = existsSync(path)
  if (exists && !statSync(path).isDirectory()) return [{ source: path }]
  const { root, glob } = exists ? { root: asFolder(path), glob: undefined } : splitGlob(path)
  const listing = await startListing(path, root, glob)

  const walk = async (folder: string, prefix: string, ancestors: string[]): Promise<void> => {
    const real = realpathSync(folder)
    // A link to a folder above it.
    if (ancestors.includes(real)) return
    for (const child of readdirSync(folder, { withFileTypes: true })) {
      if (isTurnOver()) await nextTurn(signal)
      const [name, source] = [prefix + child.name, join(folder, child.name)]
      const target = child.isSymbolicLink() ? statSync(source, { throwIfNoEntry: false }) : child
      if (!target?.isDirectory()) {
        if (listing.wants(name)) listing.add(name, source, statSync(source).size)
      } else if (listing.enters(name)) await walk(source, `${name}/`, [...ancestors, real])
    }
  }
  try {
    await walk(resolve(root), '', [])
  } catch (cause) {
    throwIfAborted(signal)
    if (cause instanceof ParquetError) throw cause
    throw listing.failure(`${describeCause(cause)}. Check the path and its permissions`, cause)
  }
  return listing.finish()
}
