import { viewBytes } from '../base/bytes.js'
import { rejectValue } from '../base/check.js'
import { describeCause, describeValue } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import type { ByteSource } from '../base/types.js'
import type { Input } from './input.js'

export function isByteSource(value: unknown): value is ByteSource {
  const source = value as Partial<ByteSource> | null | undefined
  return typeof source?.slice === 'function' && 'byteLength' in source
}

export function openByteSource(source: ByteSource, allowsAsync: boolean): Input {
  const { byteLength } = source
  if (!Number.isSafeInteger(byteLength) || byteLength < 0) {
    rejectValue("The source's byteLength", 'a whole number, 0 or more', byteLength)
  }
  return {
    byteLength,
    isSlow: allowsAsync,
    read(start, end) {
      const fail = (cause: unknown): never => {
        if (cause instanceof ParquetError) throw cause
        throw new ParquetError(
          'IO',
          `The source's slice(${start}, ${end}) failed: ${describeCause(cause)}`,
          { cause, offset: start },
        )
      }
      try {
        const answer = source.slice(start, end)
        if (!isThenable(answer)) return checkRange(answer, start, end)
        const later = Promise.resolve(answer).then((bytes) => checkRange(bytes, start, end), fail)
        if (allowsAsync) return later
        later.catch(() => {})
        throw new ParquetError(
          'INVALID_OPTION',
          "readParquetSync() cannot wait for the source's slice(). Use readParquet().",
        )
      } catch (cause) {
        return fail(cause)
      }
    },
  }
}

/** A range of the wrong length would shift every byte after it. */
export function checkRange(answer: unknown, start: number, end: number): Uint8Array {
  const bytes = viewBytes(answer)
  if (bytes?.length === end - start) return bytes
  const found = bytes ? `${bytes.length} bytes` : describeValue(answer)
  throw new ParquetError(
    'IO',
    `Expected ${end - start} bytes from the source's slice(${start}, ${end}), found ${found}. Check its length, and that slice() leaves out the end.`,
    { offset: start },
  )
}

function isThenable(value: unknown): value is PromiseLike<unknown> {
  return typeof (value as Partial<PromiseLike<unknown>> | null | undefined)?.then === 'function'
}
