import { describeCause, describeUrl } from '../describe.js'
import { ParquetError } from '../error.js'
import type { Bytes } from '../types.js'
import { builtin, hasBuiltins } from './builtins.js'

/** What differs between servers and browsers. */
interface Platform {
  /** Absent without a file system. Each method gives `undefined` for a URL that is not `file:`. */
  files?: {
    findPath(location: URL | string): string | undefined
    read(location: URL | string): Bytes | undefined
  }
  /** Bytes on an `ArrayBuffer` of their own, which may hold anything. Zeroing costs half a copy. */
  allocateDirty(length: number): Bytes
  /** Resolves in a new task, without a timer's minimum delay, so that events and timers can run. */
  nextTask(): Promise<void>
}

/** Two letters or more before `://`, because `C://data` is a Windows path. */
const URL_START = /^([a-z][a-z\d+.-]+:\/\/|(file|blob|data):)/i
/** Below this, zeroing costs less than a Buffer does. */
const LARGE_BYTES = 128 * 1024

const nodePlatform: Platform = {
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

const webPlatform: Platform = {
  allocateDirty: (length) => new Uint8Array(length),
  nextTask: () =>
    new Promise((resolve) => {
      if (typeof MessageChannel === 'undefined') {
        setTimeout(resolve)
        return
      }
      const { port1, port2 } = new MessageChannel()
      port1.onmessage = () => {
        port1.close()
        resolve()
      }
      port2.postMessage(0)
    }),
}

/** Chosen at run time, so that the same files serve every runtime and every bundler's target. */
export const platform: Platform = hasBuiltins ? nodePlatform : webPlatform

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
