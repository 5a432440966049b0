import { describeCause, describeUrl } from '../describe.js'
import { ParquetError } from '../error.js'
import type { Bytes } from '../types.js'
import { builtin } from './builtins.js'
import type { Platform } from './platform.js'

/** Two letters or more before `://`, because `C://data` is a Windows path. */
const URL_START = /^([a-z][a-z\d+.-]+:\/\/|(file|blob|data):)/i
/** Below this, zeroing costs less than a Buffer does. */
const LARGE_BYTES = 128 * 1024

export const nodePlatform: Platform = {
  files: {
    findPath,
    read(location) {
      const path = findPath(location)
      return path === undefined ? undefined : builtin('fs').readFileSync(path)
    },
  },
  allocateDirty,
  // The same as `setImmediate`, except that fake timers in a user's tests leave it alone.
  nextTask: () => builtin('timers/promises').scheduler.yield(),
}

function allocateDirty(length: number): Bytes {
  if (length < LARGE_BYTES) return new Uint8Array(length)
  const { buffer, byteOffset } = builtin('buffer').Buffer.allocUnsafeSlow(length)
  return new Uint8Array(buffer, byteOffset, length)
}

/** The path is absolute, so that an open file survives a change of working directory. */
function findPath(location: URL | string): string | undefined {
  const text = String(location)
  if (typeof location === 'string' && !URL_START.test(text)) return builtin('path').resolve(text)
  if (!/^file:/i.test(text)) return undefined
  try {
    return builtin('url').fileURLToPath(text)
  } catch (cause) {
    throw new ParquetError(
      'INVALID_OPTION',
      `${describeUrl(text)} names no local file: ${describeCause(cause)}.`,
      { cause },
    )
  }
}
