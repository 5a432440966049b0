// Sources that can be read only once, from the start: a Response, a ReadableStream or an async
// iterable. Parquet is read from the end, so they are held whole.

import { raceAbort, throwIfAborted } from '../base/abort.js'
import { allocateBytes, viewBytes } from '../base/bytes.js'
import { rejectValue } from '../base/check.js'
import { isTurnOver, nextTurn } from '../base/clock.js'
import { describeCause } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import type { OpenOptions } from '../base/types.js'
import { type Input, LARGEST_DOWNLOAD, type ReadContext } from './input.js'

/** By their shapes, so that those of other realms, node-fetch and polyfills count too. */
type Stream = Partial<Response & ReadableStream & { readableEnded: boolean; destroy(): void }>

export function isStream(value: unknown): value is Stream {
  const stream: Stream = Object(value)
  return isResponse(stream) || 'getReader' in stream || Symbol.asyncIterator in stream
}

function isResponse(stream: Stream): stream is Response {
  return 'ok' in stream && 'arrayBuffer' in stream
}

export function openStream(stream: Stream, { onProgress }: OpenOptions): Input {
  let whole: Uint8Array | undefined
  return {
    get byteLength() {
      return whole?.length
    },
    isDownloaded: true,
    read: (start, end) => (whole as Uint8Array).subarray(start, end),
    async readTail(length, context) {
      whole ??= await readToEnd(stream, context, onProgress)
      return whole.subarray(-length)
    },
  }
}

async function readToEnd(
  source: Stream,
  { signal, traffic }: ReadContext,
  onProgress: OpenOptions['onProgress'],
): Promise<Uint8Array> {
  const response = isResponse(source) ? source : undefined
  const stream: Stream = response ? (response.body ?? readBody(response)) : source
  if (source.bodyUsed || stream.locked || stream.readableEnded) {
    throw new ParquetError(
      'INVALID_OPTION',
      'The response or stream has been read already. Pass a new one, or open it once with openParquet().',
    )
  }
  const reader = stream.getReader?.()
  const chunks = reader ? undefined : stream[Symbol.asyncIterator]?.()
  const next = async () => {
    try {
      return await (reader?.read() ?? chunks?.next())
    } catch (cause) {
      throw new ParquetError('IO', `The stream failed: ${describeCause(cause)}`, { cause })
    }
  }
  let bytes = new Uint8Array()
  try {
    const total = response && checkResponse(response)
    for (let size = 0; ; traffic.bytes = size) {
      if (size > 0)
        onProgress?.({ rows: 0, ...traffic, ...(total && size <= total && { totalBytes: total }) })
      // A generator that never waits would keep timers, and so an abort, from running.
      if (isTurnOver()) await nextTurn(signal)
      throwIfAborted(signal)
      const result = await raceAbort(next(), signal)
      if (result?.done) return bytes.subarray(0, size)
      const chunk =
        viewBytes(result?.value) ?? rejectValue('A chunk of the stream', 'bytes', result?.value)
      const end = checkSize(size + chunk.length)
      if (end > bytes.length) {
        const most = total && end <= total ? total : LARGEST_DOWNLOAD
        const larger = allocateBytes(Math.min(2 * end, most))
        larger.set(bytes.subarray(0, size))
        bytes = larger
      }
      // Copied at once, since a producer may fill the same buffer again.
      bytes.set(chunk, size)
      size = end
    }
  } catch (error) {
    Promise.resolve(reader?.cancel() ?? chunks?.return?.()).catch(() => {})
    // A Node stream's iterator would return only after its next chunk.
    stream.destroy?.()
    throw error
  }
}

/** For a response without a stream, as polyfills give. */
async function* readBody(response: Response): AsyncGenerator<ArrayBuffer, undefined> {
  yield await response.arrayBuffer()
}

/** Returns the length that it declares for the file, or 0. */
function checkResponse({ ok, status, headers }: Response): number {
  if (!ok || (status === 206 && !/^bytes 0-/.test(headers.get('content-range') ?? ''))) {
    throw new ParquetError(
      'IO',
      `The response has status ${status}. Pass one that holds the whole file, or its URL.`,
      { status },
    )
  }
  return headers.has('content-encoding') ? 0 : checkSize(Number(headers.get('content-length')) || 0)
}

function checkSize(size: number): number {
  if (size <= LARGEST_DOWNLOAD) return size
  throw new ParquetError(
    'LIMIT',
    `The stream has at least ${size} bytes, and the limit for a whole download is ${LARGEST_DOWNLOAD}. Pass a URL, a path or a Blob.`,
  )
}
