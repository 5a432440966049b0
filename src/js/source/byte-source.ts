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
  /** Unknown until the first slice has come. */
  let takesOptions: boolean | undefined
  const read: Input['read'] = (start, end, context) => {
    const accept = (answer: unknown): Uint8Array | Promise<Uint8Array> => {
      if (takesOptions === undefined && !viewBytes(answer)) return readWithoutOptions()
      takesOptions ??= true
      return checkRange(answer, start, end)
    }
    const fail = (cause: unknown): Uint8Array | Promise<Uint8Array> => {
      if (cause instanceof ParquetError) throw cause
      if (takesOptions === undefined && (cause as Error | undefined)?.name === 'TypeError')
        return readWithoutOptions()
      throw new ParquetError(
        'IO',
        `The source's slice(${start}, ${end}) failed: ${describeCause(cause)}`,
        { cause, offset: start },
      )
    }
    // A third argument may mean something else to the source, as it does to a Blob.
    const readWithoutOptions = (): Uint8Array | Promise<Uint8Array> => {
      takesOptions = false
      return read(start, end, context)
    }
    try {
      const answer =
        takesOptions === false
          ? source.slice(start, end)
          : source.slice(start, end, { signal: context.signal ?? new AbortController().signal })
      if (!isThenable(answer)) return accept(answer)
      if (allowsAsync) return Promise.resolve(answer).then(accept, fail)
      Promise.resolve(answer).catch(() => {})
      throw new ParquetError(
        'INVALID_OPTION',
        "readParquetSync() cannot wait for the source's slice(). Use readParquet().",
      )
    } catch (cause) {
      return fail(cause)
    }
  }
  return { byteLength, isSlow: allowsAsync, read }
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
