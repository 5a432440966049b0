import { createReadStream, fstatSync, readSync, statSync } from 'node:fs'
import { isatty } from 'node:tty'
import type { Source } from '../base/types.js'
import { UsageError } from './failure.js'

export const STANDARD_INPUT = 0

/** `file` is a path, a URL or `-`. A pipe cannot be read from the end, so it is read as a stream. */
export function openSource(file: string): Source {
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
