// Ranges of a file behind a URL, with every reply checked.

import { allocateBytes, joinBytes } from '../../base/bytes.js'
import { ParquetError } from '../../base/error.js'
import type { OpenOptions } from '../../base/types.js'
import { LARGEST_DOWNLOAD } from '../input.js'
import type { Send } from './client.js'
import { encodingError, RetryableFailure, TimeoutFailure } from './failure.js'
import type { Reply } from './reply.js'
import { Version } from './version.js'

/** Before undici 7, Node's fetch waits for ever for a body that it cannot decompress. */
const HANGS_ON_BAD_ENCODING = /^[56]\./.test(globalThis.process?.versions?.undici ?? '')
const BAD_ENCODING_MS = 3000

export class RemoteFile {
  readonly name: string
  readonly version: Version
  /** The file, from a server that ignored a range. */
  whole: Uint8Array | undefined
  #download: Promise<unknown> | undefined
  #hasReadRange = false

  constructor(name: string, options: OpenOptions) {
    this.name = name
    this.version = new Version(name, options)
  }

  /** After a reply that is short or breaks off, a new request with new retries asks for the rest. */
  async read(start: number, end: number, send: Send): Promise<Uint8Array> {
    const bytes = allocateBytes(end - start)
    for (let filled = 0; filled < bytes.length && !this.whole; ) {
      if (this.#download) {
        await this.#download
        continue
      }
      const from = start + filled
      filled += await send({ range: `${from}-${end - 1}` }, (reply) =>
        reply.isWhole
          ? this.download(reply).then(() => 0)
          : this.#fill(bytes.subarray(filled), from, reply),
      ).catch((error: Partial<ParquetError>) => {
        throw error?.status === 416 || error?.status === 412 ? this.version.changed() : error
      })
    }
    return this.whole ? this.slice(this.whole, start, end) : bytes
  }

  slice(whole: Uint8Array, start: number, end: number): Uint8Array {
    if (end > whole.length) throw this.version.changed()
    return whole.subarray(start, end)
  }

  /** Returns how many bytes it wrote, which is at least one. */
  async #fill(target: Uint8Array, start: number, reply: Reply): Promise<number> {
    const { range, isEncoded } = reply
    this.check(reply)
    if (range && range.start !== start)
      throw this.#mismatch(`bytes from ${range.start} when asked for those from ${start}`)
    const promised = range ? range.end - start : (reply.length ?? target.length)
    // Without a Content-Range, nothing shows that a longer reply starts at the right byte.
    const most = range ? promised : Math.min(promised, target.length)
    let received = 0
    try {
      await this.readRange(reply, (part) => {
        if (received + part.length > most) throw this.#mismatch('more bytes than its range holds')
        target.set(part.subarray(0, target.length - received), received)
        received += part.length
        // A body that is read to its end leaves the connection open for the next request.
        return received < target.length || received === most
      })
      if (received === 0 || received < Math.min(promised, target.length)) {
        throw new RetryableFailure(
          `The request for ${this.name} got fewer bytes than it asked for. Check the server and any proxy.`,
        )
      }
    } catch (error) {
      // What was decoded from part of a compressed body need not be the file's.
      if (!(error instanceof RetryableFailure) || received === 0 || isEncoded) throw error
    }
    return Math.min(received, target.length)
  }

  /** Checks that a range is of the same file as the earlier ones, and can be decoded. */
  check({ response, range, isEncoded }: Reply): void {
    // A range that was compressed after it was cut would have another length.
    const length = Number(response.headers.get('content-length'))
    if (isEncoded && range && length === range.end - range.start) throw encodingError(this.name)
    this.version.checkLength(range?.total)
    this.version.checkValidators(response)
  }

  /** `reply.read`, with a guard for a first range that proves to be cut from a compressed file. */
  async readRange(reply: Reply, take: (part: Uint8Array) => boolean): Promise<void> {
    const mayHang = HANGS_ON_BAD_ENCODING && reply.isEncoded && !this.#hasReadRange
    await reply.read(take, mayHang ? BAD_ENCODING_MS : undefined).catch((error: unknown) => {
      throw mayHang && error instanceof TimeoutFailure ? encodingError(this.name) : error
    })
    this.#hasReadRange = true
  }

  /** Keeps a reply that is the whole file. Of several at once, only the first is read. */
  async download(reply: Reply): Promise<void> {
    if (this.#download || this.whole) return
    const checkSize = (size: number): void => {
      if (size <= LARGEST_DOWNLOAD) return
      throw new ParquetError(
        'LIMIT',
        `${this.name} has at least ${size} bytes, the limit for a whole download is ${LARGEST_DOWNLOAD}, and its server ignores ranges. Use a server that honours the Range header.`,
      )
    }
    this.version.checkValidators(reply.response)
    checkSize(reply.length ?? 0)
    const parts: Uint8Array[] = []
    let size = 0
    const reading = reply
      .read((part) => {
        size += part.length
        checkSize(size)
        return parts.push(part) > 0
      })
      .then(() => {
        this.version.checkLength(size)
        this.whole = joinBytes(parts)
      })
    const settle = (): void => {
      this.#download = undefined
    }
    this.#download = reading.then(settle, settle)
    await reading
  }

  #mismatch(finding: string): ParquetError {
    return new ParquetError(
      'IO',
      `${this.name} sent ${finding}. Check the server and any proxy, and that neither compresses ranges.`,
    )
  }
}
