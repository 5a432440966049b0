import { platform } from '#platform'
import { viewBytes } from '../base/bytes.js'
import { rejectValue } from '../base/check.js'
import { describeUrl, isLocation } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import type { OpenOptions } from '../base/types.js'
import type { Runtime } from '../engine/runtime.js'
import { isBlob, openBlob, openBlobSync } from './blob.js'
import { isByteSource, openByteSource } from './byte-source.js'
import { openUrl } from './http/input.js'
import type { Input } from './input.js'
import { Limiter } from './limiter.js'
import { openMemory } from './memory.js'
import { PathInput } from './path.js'
import { isStream, openStream } from './stream.js'

export function openInput(
  source: unknown,
  options: OpenOptions,
  limiter = new Limiter(options.concurrency),
): Input {
  const input = isBlob(source) ? openBlob(source) : openLocal(source, true)
  if (input) return input.isSlow ? { ...input, limiter } : input
  return isStream(source)
    ? openStream(source, options)
    : openUrl(source as URL | string, options, limiter)
}

/** An input whose reads never return a promise. */
export function openInputSync(source: unknown, runtime: Runtime): Input {
  const input = isBlob(source) ? openBlobSync(source, runtime.bindings) : openLocal(source, false)
  if (input) return input
  const name = isLocation(source) ? describeUrl(source) : 'a stream'
  throw new ParquetError(
    'INVALID_OPTION',
    `readParquetSync() cannot wait for ${name}. Use readParquet().`,
  )
}

/** Returns `undefined` for a stream, and for a URL that must be fetched. */
function openLocal(source: unknown, allowsAsync: boolean): Input | undefined {
  const bytes = viewBytes(source)
  if (bytes) return openMemory(bytes)
  if (isLocation(source) && source !== '') {
    const path = platform.files?.findPath(source)
    return path === undefined ? undefined : new PathInput(path)
  }
  if (typeof source === 'object' && isByteSource(source)) return openByteSource(source, allowsAsync)
  if (isStream(source)) return undefined
  const expected = 'bytes, a Blob, a URL, a path, a Response, a stream or { byteLength, slice }'
  return rejectValue('The source', expected, source)
}
