// Chooses a dataset's files from the names that a folder, a bucket or a repository holds.

import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { Source } from '../../base/types.js'
import { failToLoad } from '../../engine/failure.js'
import type { Entry } from '../types.js'
import { findTable, tableError } from './tables.js'

const MOST_NAMES = 500_000
/** Writers keep checksums, markers and unfinished files under such names. */
const HIDDEN = /(^|\/)(\.|_[^/=]*(\/|$))/

/** `root` has no wildcard. Unless it is empty, it ends in a slash if a glob follows. */
export function splitGlob(path: string): { root: string; glob: string | undefined } {
  const wildcard = path.search(/[*?[{]/)
  if (wildcard < 0) return { root: path, glob: undefined }
  const cut = path.lastIndexOf('/', wildcard) + 1
  return { root: path.slice(0, cut), glob: path.slice(cut).replace(/\/$/, '/**') }
}

export function asFolder(path: string): string {
  return path.replace(/[^/]$/, '$&/')
}

/** `location` is for messages. `root` goes before each name, to make its path. */
export async function startListing(
  location: string,
  root: string,
  glob?: string,
): Promise<Listing> {
  if (glob === undefined) return new Listing(location, root)
  const { compile } = (await import('zeptomatch').catch(failToLoad)).default
  try {
    return new Listing(location, root, {
      files: compile(glob),
      folders: compile(glob, { partial: true }),
    })
  } catch (cause) {
    throw new ParquetError('INVALID_OPTION', `${quote(location)} is not a valid glob.`, { cause })
  }
}

/** Names are relative to the root, with slashes. */
export class Listing {
  readonly location: string
  readonly #root: string
  readonly #glob: { files: RegExp; folders: RegExp } | undefined
  /** A store may repeat a name on its next page. */
  readonly #entries = new Map<string, Entry>()
  /** The format of each table, by its folder. */
  readonly #tables = new Map<string, string>()
  #nameCount = 0

  constructor(location: string, root: string, glob?: { files: RegExp; folders: RegExp }) {
    this.location = location
    this.#root = root
    this.#glob = glob
  }

  get isEmpty(): boolean {
    return this.#nameCount === 0
  }

  /** Whether to look inside a folder. */
  enters(name: string): boolean {
    // Iceberg's metadata shows only in the names inside.
    const isMetadata = /(^|\/)metadata$/.test(name)
    return this.#see(`${name}/`) && (isMetadata || (this.#glob?.folders.test(name) ?? true))
  }

  /** Whether to add a file. */
  wants(name: string): boolean {
    return this.#see(name) && (this.#glob?.files.test(name) ?? true)
  }

  add(name: string, source: Source, byteLength: number): void {
    if (byteLength > 0) this.#entries.set(name, { source, path: this.#root + name, byteLength })
  }

  /** The name of an object in a store, which must lie under the prefix that was asked for. */
  nameOf(key: string, prefix: string): string {
    // In a URL, a segment of dots would lead elsewhere.
    if (key.startsWith(prefix) && !/(^|\/)\.\.?(\/|$)/.test(key)) return key.slice(prefix.length)
    throw this.failure(`it has ${quote(key)}, which lies outside it. Check the server`)
  }

  failure(finding: string, cause?: unknown): ParquetError {
    const status = cause instanceof ParquetError ? cause.status : undefined
    const details = { file: this.location, status, ...(cause !== undefined && { cause }) }
    const message = `Could not list ${quote(this.location)}: ${finding.replace(/\.$/, '')}.`
    return new ParquetError('IO', message, details)
  }

  /** Sorted by path. */
  finish(): Entry[] {
    const names = [...this.#entries.keys()].sort()
    for (const [folder, format] of this.#tables) {
      if (names.length > 0 && !names.some((name) => name.startsWith(folder))) continue
      throw tableError({ folder: this.#root + folder, format }, this.location)
    }
    if (names.length > 0) return names.map((name) => this.#entries.get(name) as Entry)
    throw new ParquetError(
      'IO',
      `No file was found in ${quote(this.location)}. Check the location. Empty files are skipped, and so are names that start with "." or "_".`,
      { file: this.location },
    )
  }

  /** Counts a name, and tells whether it is visible. */
  #see(name: string): boolean {
    if (++this.#nameCount > MOST_NAMES) {
      throw new ParquetError(
        'LIMIT',
        `${quote(this.location)} holds more than ${MOST_NAMES} names, which is the limit for a listing. Open a folder inside it, or pass the files as a list.`,
        { file: this.location },
      )
    }
    const table = findTable(name)
    if (table) this.#tables.set(table.folder, table.format)
    return !HIDDEN.test(name)
  }
}
