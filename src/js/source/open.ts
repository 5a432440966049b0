import { platform } from '#platform'
import { viewBytes } from '../bytes.js'
import { describeUrl } from '../describe.js'
import type { Runtime } from '../engine/runtime.js'
import { ParquetError } from '../error.js'
import type { Input } from '../input.js'
import { isLocation } from '../location.js'
import { rejectValue } from '../options/check.js'
import type { OpenOptions } from '../types.js'
import { isBlob, openBlob, openBlobSync } from './blob.js'
import { isByteSource, openByteSource } from './byte-source.js'
import { openUrl } from './http/input.js'
import { openMemory } from './memory.js'

export function openInput(source: unknown, options: OpenOptions): Input {
  if (isBlob(source)) return openBlob(source)
  return openLocal(source, true) ?? openUrl(source as URL | string, options)
}

/** An input whose reads never return a promise. */
export function openInputSync(source: unknown, runtime: Runtime): Input {
  const input = isBlob(source) ? openBlobSync(source, runtime.bindings) : openLocal(source, false)
  if (input) return input
  throw new ParquetError(
    'INVALID_OPTION',
    `readParquetSync() cannot wait for ${describeUrl(source as URL | string)}. Use readParquet().`,
  )
}

/** Gives nothing for a URL that must be fetched. */
function openLocal(source: unknown, mayWait: boolean): Input | undefined {
  const bytes = viewBytes(source)
  if (bytes) return openMemory(bytes)
  if (isLocation(source) && source !== '') return platform.files?.open(source)
  if (typeof source === 'object' && isByteSource(source)) return openByteSource(source, mayWait)
  return rejectValue('The source', 'bytes, a Blob, a URL, a path or { byteLength, slice }', source)
}
