// A folder or a glob on a server's disk.

import { platform } from '#platform'
import { throwIfAborted } from '../../base/abort.js'
import { isTurnOver, nextTurn } from '../../base/clock.js'
import { describeCause } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { builtin } from '../../base/platform/builtins.js'
import type { Entry } from '../types.js'
import { asFolder, splitGlob, startListing } from './listing.js'
import { findTable, type Table, tableError } from './tables.js'

/** A path on this disk as it was given, with slashes. */
export function findLocalPath(location: URL | string): string | undefined {
  const absolute = platform.files?.findPath(location)
  const path = absolute && !/^file:/i.test(String(location)) ? String(location) : absolute
  return path?.replaceAll(builtin('path').sep, '/')
}

export async function listFolder(path: string, signal: AbortSignal | undefined): Promise<Entry[]> {
  const { existsSync, readdirSync, realpathSync, statSync } = builtin('fs')
  const { join, resolve, sep } = builtin('path')
  // A real name may have brackets in it.
  const exists = existsSync(path)
  if (exists && !statSync(path).isDirectory()) return [{ source: path }]
  const { root, glob } = exists ? { root: asFolder(path), glob: undefined } : splitGlob(path)
  const listing = await startListing(path, root, glob)

  const walk = async (folder: string, prefix: string, ancestors: string[]): Promise<void> => {
    const real = join(realpathSync(folder), sep)
    // A link to a folder above it would loop, and bring in that folder's other children.
    if (ancestors.some((ancestor) => ancestor.startsWith(real))) return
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
    const table = findTableAbove(resolve(root))
    if (table) throw tableError(table, path)
    await walk(resolve(root), '', [])
  } catch (cause) {
    throwIfAborted(signal)
    if (cause instanceof ParquetError) throw cause
    throw listing.failure(`${describeCause(cause)}. Check the path and its permissions`, cause)
  }
  return listing.finish()
}

/** The table of which a folder is a part, as in `table/year=2024` or `table/data`. */
function findTableAbove(folder: string): Table | undefined {
  const { basename, dirname, join } = builtin('path')
  if (!/=|^data$/.test(basename(folder))) return undefined
  const parent = dirname(folder)
  const names = [
    ...listNames(parent).map((name) => `${name}/`),
    ...listNames(join(parent, 'metadata')).map((name) => `metadata/${name}`),
  ]
  const table = names.map(findTable).find(Boolean)
  return table ? { ...table, folder: parent } : findTableAbove(parent)
}

/** A folder that was not asked for need not exist, or be readable. */
function listNames(folder: string): string[] {
  try {
    return builtin('fs').readdirSync(folder)
  } catch {
    return []
  }
}
