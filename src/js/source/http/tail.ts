// Gets the end of a file of unknown size in as few requests as its server allows. It tries:
// 1. a suffix range, `bytes=-65536`;
// 2. a request for the size, and then a range with a start;
// 3. the whole file.

import { joinBytes } from '../../base/bytes.js'
import { ParquetError } from '../../base/error.js'
import type { RangeRequest, Send } from './client.js'
import { encodingError, NetworkFailure, RetryableFailure, TimeoutFailure } from './failure.js'
import type { RemoteFile } from './remote-file.js'
import type { Reply } from './reply.js'

/** Statuses by which a server refuses a kind of range, and not the file. */
const RANGE_REFUSALS = [400, 405, 406, 412, 416, 422, 501]
/** If a suffix brings a larger file whole, it pays to stop and try another kind of range. */
const SMALL_FILE = 256 * 1024

export async function readTail(file: RemoteFile, length: number, send: Send): Promise<Uint8Array> {
  const readByRange = async (): Promise<Uint8Array> => {
    if (file.version.byteLength === undefined) {
      const tail = await readSuffix(file, length, send)
      if (tail) return tail
    }
    const size = file.version.byteLength ?? (await findSize(file, send))
    return file.read(Math.max(0, size - length), size, send)
  }
  for (let isFirst = true; ; isFirst = false) {
    try {
      return await readByRange()
    } catch (error) {
      if (!mayBeDueToRange(error)) throw error
      // A refusal by CORS looks like a network that is down. Ranges are to blame only if they
      // fail again after a request without one was answered.
      if (isFirst && error instanceof NetworkFailure) {
        if (await isAnswered({ method: 'HEAD' }, send)) continue
        if (await isAnswered({}, send)) continue
        throw error
      }
      // The size and ETag so far may be those of a compressed form of the file.
      file.version.reset()
      await send({}, (reply) => file.download(reply))
      return readByRange()
    }
  }
}

function mayBeDueToRange(error: unknown): boolean {
  if (!(error instanceof ParquetError) || error instanceof TimeoutFailure) return false
  return error.code === 'IO' && (!error.status || RANGE_REFUSALS.includes(error.status))
}

function isAnswered(request: RangeRequest, send: Send): Promise<boolean> {
  return send({ ...request, retries: 0 }, () => true).catch((error) => Boolean(error?.status))
}

/** Gives nothing if a range with a start must be tried. */
async function readSuffix(
  file: RemoteFile,
  length: number,
  send: Send,
): Promise<Uint8Array | undefined> {
  // Unlike a range with a start, a suffix needs a CORS preflight.
  const request = { range: `-${length}`, isPreflighted: true }
  return send(request, (reply) =>
    reply.isWhole ? takeWhole(file, reply) : takeSuffix(file, length, reply),
  ).catch((error) => {
    if (error instanceof NetworkFailure || RANGE_REFUSALS.includes(error?.status)) return undefined
    throw error
  })
}

async function takeSuffix(
  file: RemoteFile,
  length: number,
  reply: Reply,
): Promise<Uint8Array | undefined> {
  const { range, isEncoded } = reply
  file.check(reply)
  const parts: Uint8Array[] = []
  let size = 0
  try {
    await file.readRange(reply, (part) => {
      size += part.length
      return parts.push(part) > 0 && size <= length
    })
  } catch (error) {
    if (isEncoded && size === 0 && error instanceof NetworkFailure) throw encodingError(file.name)
    // A range with a start can be resumed, and a suffix cannot.
    if (size > 0 && error instanceof RetryableFailure) return undefined
    throw error
  }
  const tail = joinBytes(parts)
  const endsFile = hasMagic(tail.subarray(-4))
  if (!range) {
    if (endsFile && size === length) return tail
    // With its Content-Range hidden, a reply shows by the magic at both ends that it is the file.
    if (endsFile && hasMagic(tail)) {
      file.version.checkLength(size)
      file.whole = tail
    }
    return undefined
  }
  const isComplete = size === range.end - range.start
  if (!isComplete && isEncoded) throw encodingError(file.name)
  const total = range.total ?? (endsFile && size === length ? range.end : undefined)
  file.version.checkLength(total)
  return isComplete && range.end === total && size === Math.min(length, total) ? tail : undefined
}

/** Azure Blob Storage ignores a suffix and honours other ranges, and need not send Accept-Ranges. */
async function takeWhole(file: RemoteFile, reply: Reply): Promise<undefined> {
  const hasNoRanges = reply.response.headers.get('accept-ranges') === 'none'
  // A larger length is not kept as the size, since CORS may hide that the body is compressed.
  if (hasNoRanges || (reply.length ?? Number.POSITIVE_INFINITY) <= SMALL_FILE)
    await file.download(reply)
}

function hasMagic(bytes: Uint8Array): boolean {
  return /^PAR[1E]/.test(String.fromCharCode(...bytes.subarray(0, 4)))
}

async function findSize(file: RemoteFile, send: Send): Promise<number> {
  const { version } = file
  const ask = (range: string): Promise<number | undefined> =>
    send({ range }, (reply) => {
      if (reply.isWhole) return file.download(reply).then(() => version.byteLength)
      version.checkValidators(reply.response)
      return reply.range?.total ?? (range === '0-' ? reply.length : undefined)
    })
  // HEAD may fail, since signed URLs refuse it. Its range keeps the reply uncompressed.
  const askHead = (): Promise<number | undefined> =>
    send({ range: '0-', method: 'HEAD', retries: 0 }, ({ length }) => length || undefined).catch(
      () => undefined,
    )
  const size = (await ask('0-0')) ?? (await askHead()) ?? (await ask('0-'))
  if (size === undefined) {
    throw new ParquetError(
      'IO',
      `${file.name} does not tell its size. Expose Content-Range through CORS, or pass byteLength.`,
    )
  }
  version.checkLength(size)
  return size
}
