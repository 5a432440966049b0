import { describeCause, describeUrl } from '../describe.js'
import { ParquetError } from '../error.js'
import { builtin } from './builtins.js'
import { allocateDirty } from './node-memory.js'
import type { Platform } from './platform.js'

/** Two letters or more before `://`, because `C://data` is a Windows path. */
const URL_START = /^([a-z][a-z\d+.-]+:\/\/|(file|blob|data):)/i

export const nodePlatform: Platform = {
  files: {
    findPath,
    read(location) {
      const path = findPath(location)
      return path === undefined ? undefined : builtin('fs').readFileSync(path)
    },
  },
  allocateDirty,
  nextTask: () => new Promise((done) => builtin('timers').setImmediate(done)),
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
