import { createReadStream, existsSync, fstatSync, readSync, statSync } from 'node:fs'
import { isatty } from 'node:tty'
import type { OpenOptions, ParquetFile, Source } from '../base/types.js'
import type { Dataset } from '../dataset/types.js'
import { fullEngine } from '../engine/full.js'
import { openParquet } from '../entries/index.js'
import type { Request } from './arguments.js'
import { UsageError } from './failure.js'

export const STANDARD_INPUT = 0

/** A file if there is just one, and otherwise a dataset. */
export async function openInput(
  { sources, dataset }: Request,
  options: OpenOptions,
): Promise<ParquetFile | Dataset> {
  const [first = ''] = sources
  if (sources.length === 1 && !dataset && !needsListing(first))
    return openParquet(openSource(first), options)
  const { openLocations } = await import('../dataset/open.js')
  // An explicit file is never skipped, as a listing's may be.
  const locations = sources.map((path) => {
    const source = needsListing(path) ? undefined : openSource(path)
    return source === undefined ? path : [typeof source === 'string' ? source : { source, path }]
  })
  return openLocations(fullEngine, locations, { ...options, ...dataset })
}

function needsListing(source: string): boolean {
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(source)) return /^(s3a?:|gs:|hf:|file:.*(\*|\/$))/.test(source)
  return existsSync(source)
    ? statSync(source).isDirectory()
    : /[*?[{]/.test(source) && !/^data:/i.test(source)
}

/** `file` is a path, a URL or `-`. A pipe cannot be read from the end, so it is read as a stream. */
function openSource(file: string): Source {
  if (file !== '-') return isPipe(file) ? createReadStream(file) : file
  if (isatty(STANDARD_INPUT))
    throw new UsageError(
      'FILE is -, and standard input is a terminal. Pipe or redirect a file to it.',
    )
  const stats = fstatSync(STANDARD_INPUT)
  if (!stats.isFile()) return process.stdin
  return {
    byteLength: stats.size,
    slice(start: number, end: number) {
      const bytes = new Uint8Array(end - start)
      return bytes.subarray(0, readSync(STANDARD_INPUT, bytes, 0, bytes.length, start))
    },
  }
}

function isPipe(path: string): boolean {
  try {
    return statSync(path).isFIFO()
  } catch {
    // A URL, or a fault that opening it reports.
    return false
  }
}
