// One file of a dataset, with all that is known of it before it is opened.

import { platform } from '#platform'
import { checkOptions, expect, type Rules, rejectValue } from '../../base/check.js'
import type { Work } from '../../base/clock.js'
import { classOf, hideSecrets, isLocation, quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { Literal, OpenOptions, Source } from '../../base/types.js'
import type { Scalar } from '../../file/filter/scalar.js'
import { atLeast } from '../../file/options.js'
import { isBlob } from '../../source/blob.js'
import { isByteSource } from '../../source/byte-source.js'
import { isStream } from '../../source/stream.js'
import { findFilePath } from '../listing/browser.js'
import { findLocalPath } from '../listing/folder.js'
import { decodeEscapes, parseHivePath } from '../listing/hive.js'
import { findStoredPath, locateStored } from '../listing/location.js'
import type { Bounds, DatasetOptions, Entry } from '../types.js'
import { checkDeletedRows } from './deletions.js'
import { confineHeaders } from './headers.js'

export interface DataFile {
  index: number
  path: string
  source: Source
  options: OpenOptions
  byteLength: number | undefined
  /** With the deleted ones. Once the file has been opened, it is known. */
  numRows: number | undefined
  /** Filled in once the keys' types are known. */
  partition: Map<string, Scalar | null>
  bounds: Map<string, Bounds> | undefined
  /** Rising. */
  deletedRows: Float64Array
}

/** One file's partition values as they were given. Only a path's text is searched for a type. */
export interface GivenKeys {
  values: Map<string, Literal | null>
  isFromPath: boolean
}

const record = expect('an object', (value) => classOf(value) === 'Object')
const ENTRY_RULES: Rules<Entry> = {
  source() {},
  path: expect('a string', (value) => typeof value === 'string'),
  byteLength: atLeast(0),
  numRows: atLeast(0),
  partition: record,
  bounds: record,
  deletedRows() {},
}
/** A literal is checked when a filter meets it, since only then is its column known. */
const BOUNDS_RULES: Rules<Bounds> = { min() {}, max() {}, nullCount: atLeast(0) }

export function* describeFiles(
  items: unknown[],
  options: DatasetOptions,
): Work<{ files: DataFile[]; keys: GivenKeys[] }> {
  if (items.length === 0)
    throw new ParquetError('INVALID_OPTION', 'The list has no files. Pass at least one.')
  const files: DataFile[] = []
  const keys: GivenKeys[] = []
  const entries: Entry[] = []
  for (const [index, item] of items.entries()) {
    entries.push(checkEntry(item, `files[${index}]`))
    yield
  }
  const chooseOptions = confineHeaders(entries, options)
  for (const [index, entry] of entries.entries()) {
    const name = `files[${index}]`
    const { source, path = name, hivePath = path } = locate(entry, options.endpoint)
    files.push({
      index,
      path,
      source,
      options: chooseOptions(entry.source, source),
      byteLength: entry.byteLength ?? (isBlob(source) ? source.size : undefined),
      numRows: entry.numRows,
      partition: new Map(),
      bounds: entry.bounds && checkBounds(entry.bounds, `${name}.bounds`),
      deletedRows: checkDeletedRows(entry, `${name}.deletedRows`),
    })
    const values = entry.partition
      ? new Map(Object.entries(entry.partition).filter(([, value]) => value !== undefined))
      : parseHivePath(options.partitioning === false ? '' : hivePath)
    keys.push({ values, isFromPath: !entry.partition })
    yield
  }
  return { files, keys }
}

function checkEntry(item: unknown, name: string): Entry {
  const isEntry = 'source' in Object(item) && !isByteSource(item) && !isStream(item)
  const entry = isEntry ? checkOptions(item, ENTRY_RULES, name) : { source: item as Source }
  // A Node stream that fails before its turn would end the process. Reading it reports the error.
  ;(entry.source as { on?(name: string, listener: () => void): void } | null)?.on?.(
    'error',
    () => {},
  )
  if (Object(entry.source) === entry.source || typeof entry.source === 'string') return entry
  return rejectValue(name, 'a source, or an entry like { source, numRows }', entry.source)
}

function locate(
  { source, path }: Entry,
  endpoint: string | undefined,
): { source: Source; path: string | undefined; hivePath?: string } {
  if (!isLocation(source)) return { source, path: path ?? findFilePath(source) }
  const stored = findStoredPath(source)
  if (stored) return { source: locateStored(stored, endpoint), path: path ?? stored }
  const local = source === '' ? undefined : findLocalPath(source)
  if (local !== undefined)
    return { source: platform.files?.findPath(source) as string, path: path ?? local }
  if (path !== undefined) return { source, path }
  // A `%` that is part of a folder's name is escaped once more in a URL.
  const url = hideSecrets(String(source))
  return { source, path: url, hivePath: decodeEscapes(url.replace(/%2F/gi, '%252F')) }
}

function checkBounds(given: Record<string, unknown>, name: string): Map<string, Bounds> {
  const entries = Object.entries(given)
  return new Map(
    entries.map(([path, it]) => [path, checkOptions(it, BOUNDS_RULES, `${name}.${path}`)]),
  )
}

/** The same error with `file`. An abort's reason stays as it is. */
export function inFile(error: unknown, { path }: DataFile): unknown {
  if (!(error instanceof ParquetError) || error.file !== undefined) return error
  const { code, message } = error
  const text = `In ${quote(path)}${message.startsWith('In ') ? `, ${message.slice(3)}` : `: ${message}`}`
  const advice = code === 'NOT_PARQUET' ? ' To leave it out, use a glob such as **/*.parquet.' : ''
  const cause = 'cause' in error ? { cause: error.cause } : {}
  return new ParquetError(code, text + advice, { ...error, ...cause, file: path })
}
