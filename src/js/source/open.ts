import { platform } from '#platform'
import { viewBytes } from '../bytes.js'
import { describeUrl } from '../describe.js'
import type { Runtime } from '../engine/runtime.js'
import { ParquetError } from '../error.js'
import { rejectValue } from '../options/check.js'
import { isBlob, openBlob, openBlobSync } from './blob.js'
import { isByteSource, openByteSource } from './byte-source.js'
import type { Input } from './input.js'
import { isLocation } from './location.js'
import { openMemory } from './memory.js'

export function openInput(source: unknown): Input {
  return isBlob(source) ? openBlob(source) : openOther(source, true)
}

/** An input whose reads never return a promise. */
export function openInputSync(source: unknown, runtime: Runtime): Input {
  return isBlob(source) ? openBlobSync(source, runtime.bindings) : openOther(source, false)
}

function openOther(source: unknown, mayWait: boolean): Input {
  const bytes = viewBytes(source)
  if (bytes) return openMemory(bytes)
  if (isLocation(source) && source !== '') return platform.files?.open(source) ?? refuseUrl(source)
  if (typeof source === 'object' && isByteSource(source)) return openByteSource(source, mayWait)
  return rejectValue('The source', 'bytes, a Blob, a URL, a path or { byteLength, slice }', source)
}

function refuseUrl(url: URL | string): never {
  throw new ParquetError(
    'UNSUPPORTED',
    `This version cannot read a URL (${describeUrl(url)}). Fetch the file and pass its bytes, or pass { byteLength, slice }.`,
  )
}
