// Gets the end of a file of unknown size in as few requests as its server allows.

import { joinBytes } from '../../base/bytes.js'
import { ParquetError } from '../../base/error.js'
import type { Caller } from '../input.js'
import { discard, Setback } from './client.js'
import type { RemoteFile } from './remote-file.js'
import { isEncoded, isWhole, readBody, readContentLength, readContentRange } from './reply.js'
import { Version } from './version.js'

/** Statuses by which a server refuses a kind of range, and not the file. */
const REFUSALS = [400, 405, 406, 412, 416, 422, 501]
/** Beyond this, a second request costs less than reading on through a reply that is the whole file. */
const SMALL_FILE = 256 * 1024
/** Beyond this, it is worth trying even if the server does not say that it has ranges. */
const LARGE_FILE = 64 * 2 ** 20

export async function readTail(
  file: RemoteFile,
  length: number,
  caller: Caller,
): Promise<Uint8Array> {
  const given = file.version.byteLength
  try {
    if (given === undefined) {
      const tail = await file.client.retry(caller, () => readSuffix(file, length, caller))
      if (tail) return tail
      if (file.version.byteLength === undefined) await findSize(file, caller)
    }
    const size = file.version.byteLength ?? 0
    return await file.read(Math.max(0, size - length), size, caller)
  } catch (error) {
    const failure = error instanceof ParquetError && error.code === 'IO' ? error : undefined
    if (!failure || (failure.status !== undefined && !REFUSALS.includes(failure.status)))
      throw error
    // No range works: they are of a compressed form of the file, or CORS forbids the header.
    file.version = new Version(file.client.name, given)
    try {
      await file.download(await file.client.send(undefined, caller), caller)
    } catch (last) {
      throw last instanceof Setback ? failure : last
    }
    return readTail(file, length, caller)
  }
}

/** Gives nothing if a plain range must be tried. */
async function readSuffix(
  file: RemoteFile,
  length: number,
  caller: Caller,
): Promise<Uint8Array | undefined> {
  let response: Response
  try {
    response = await file.client.send(`-${length}`, caller)
  } catch (error) {
    // Unlike a plain range, a suffix needs a CORS preflight, whose refusal looks like no reply.
    const isUnanswered = error instanceof Setback && error.final.status === undefined
    if (isUnanswered || (error instanceof ParquetError && REFUSALS.includes(error.status ?? 0)))
      return undefined
    throw error
  }
  if (isWhole(response)) return takeWhole(file, response, caller)

  const range = readContentRange(response)
  file.check(response)
  const parts: Uint8Array[] = []
  let size = 0
  await readBody(file.client, response, caller, (part) => {
    size += part.length
    return parts.push(part) > 0 && size <= length
  }).catch((error: unknown) => {
    throw isEncoded(response) && error instanceof Setback ? error.final : error
  })
  const tail = joinBytes(parts)
  if (!range) return size === length && hasMagic(tail.subarray(-4)) ? tail : takeShort(file, tail)
  if (size !== range.end - range.start && isEncoded(response)) throw file.encodingError()
  file.version.checkLength(
    range.total ?? (size === length && hasMagic(tail.subarray(-4)) ? range.end : undefined),
  )
  const total = file.version.byteLength
  return range.end === total && size === range.end - range.start && size === Math.min(length, total)
    ? tail
    : undefined
}

/** Azure Blob Storage, for one, ignores a suffix and honours other ranges. */
async function takeWhole(file: RemoteFile, response: Response, caller: Caller): Promise<undefined> {
  const size = readContentLength(response) ?? 0
  const offer = response.headers.get('accept-ranges')
  if (size > (offer === 'bytes' ? SMALL_FILE : LARGE_FILE) && offer !== 'none') {
    discard(response)
    // Not from this reply's length: CORS may hide that it is compressed.
    await findSize(file, caller)
  } else {
    await file.download(response, caller)
  }
  return undefined
}

/** With its range hidden, a reply shows by the magic at both ends that it is a whole file. */
function takeShort(file: RemoteFile, bytes: Uint8Array): undefined {
  if (hasMagic(bytes) && hasMagic(bytes.subarray(-4))) {
    file.version.checkLength(bytes.length)
    file.whole = bytes
  }
  return undefined
}

function hasMagic(bytes: Uint8Array): boolean {
  return /^PAR[1E]/.test(String.fromCharCode(...bytes.subarray(0, 4)))
}

async function findSize(file: RemoteFile, caller: Caller): Promise<void> {
  const { client, version } = file
  const ask = (range: string, method?: string): Promise<number | undefined> =>
    client.retry(caller, async () => {
      const response = await client.send(range, caller, method)
      if (!method && isWhole(response))
        return file.download(response, caller).then(() => version.byteLength)
      discard(response)
      version.check(response)
      return (
        readContentRange(response)?.total ??
        (range === '0-' ? readContentLength(response) : undefined)
      )
    })
  // HEAD is only a try, since signed URLs refuse it. Its range keeps the reply uncompressed.
  const askHead = async (): Promise<number | undefined> => {
    const response = await client.send('0-', caller, 'HEAD').catch(() => undefined)
    return (response && readContentLength(response)) || undefined
  }
  const size = (await ask('0-0')) ?? (await askHead()) ?? (await ask('0-'))
  if (size === undefined) {
    throw new ParquetError(
      'IO',
      `${client.name} does not tell its size. Expose Content-Range through CORS, or pass byteLength.`,
    )
  }
  version.checkLength(size)
}
