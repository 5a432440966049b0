// Ranges of a file behind a URL, with every reply checked.

import { allocateBytes, joinBytes } from '../../base/bytes.js'
import { ParquetError } from '../../base/error.js'
import type { Caller } from '../input.js'
import { type Client, discard } from './client.js'
import {
  isEncoded,
  isSliceOfEncoded,
  isWhole,
  readBody,
  readContentLength,
  readContentRange,
} from './reply.js'
import { Version } from './version.js'

/** The most that is downloaded from a server that ignores ranges. */
const LARGEST_DOWNLOAD = 2 ** 31 - 1

export class RemoteFile {
  readonly client: Client
  version: Version
  /** The file, from a server that ignored a range. */
  whole: Uint8Array | undefined
  #download: Promise<unknown> | undefined

  constructor(client: Client, byteLength: number | undefined) {
    this.client = client
    this.version = new Version(client.name, byteLength)
  }

  /** A reply can be short or break off, and the next request then asks only for the rest. */
  async read(start: number, end: number, caller: Caller): Promise<Uint8Array> {
    const target = { start, bytes: allocateBytes(end - start), filled: 0 }
    await this.client.retry(caller, async () => {
      while (target.filled < target.bytes.length && !this.whole) {
        if (this.#download) await this.#download
        else await this.#request(target, caller)
      }
    })
    return this.whole ? this.slice(this.whole, start, end) : target.bytes
  }

  slice(whole: Uint8Array, start: number, end: number): Uint8Array {
    if (end > whole.length) throw this.version.changed()
    return whole.subarray(start, end)
  }

  async #request(
    target: { start: number; bytes: Uint8Array; filled: number },
    caller: Caller,
  ): Promise<void> {
    const { client, version } = this
    const { bytes, filled: before } = target
    const [start, end] = [target.start + before, target.start + bytes.length]
    const response = await client.send(`${start}-${end - 1}`, caller).catch((error: unknown) => {
      throw error instanceof ParquetError && (error.status === 416 || error.status === 412)
        ? version.changed()
        : error
    })
    if (isWhole(response)) return this.download(response, caller)

    const range = readContentRange(response)
    this.check(response, () => {
      version.checkLength(range?.total)
      if (range && range.start !== start)
        throw this.#misfit(`bytes from ${range.start} when asked for those from ${start}`)
    })
    const promised = range ? range.end - start : (readContentLength(response) ?? end - start)
    // Without its range, nothing shows that a longer reply starts at the right byte.
    const most = range ? promised : Math.min(promised, end - start)
    let received = 0
    try {
      await readBody(client, response, caller, (part) => {
        received += part.length
        if (received > most) throw this.#misfit('more bytes than its range holds')
        bytes.set(part.subarray(0, bytes.length - target.filled), target.filled)
        target.filled = Math.min(bytes.length, before + received)
        return target.filled < bytes.length || received === most
      })
      const isComplete = target.filled === bytes.length || received === promised
      if (received === 0 || !isComplete)
        throw client.setback('got fewer bytes than it asked for. Check the server and any proxy')
    } catch (error) {
      // What was decoded from part of a compressed body need not be the file's.
      if (isEncoded(response)) target.filled = before
      throw error
    }
  }

  /** Checks a reply's validators and whatever `more` does, and discards a reply that fails. */
  check(response: Response, more?: () => void): void {
    try {
      this.version.check(response)
      // Its body cannot be decoded, and Node 20's fetch would wait for it for ever.
      if (isSliceOfEncoded(response)) throw this.encodingError()
      more?.()
    } catch (error) {
      discard(response)
      throw error
    }
  }

  /** Keeps a reply that is the whole file. Of several at once, only the first is read. */
  async download(response: Response, caller: Caller): Promise<void> {
    if (this.#download || this.whole) return discard(response)
    const checkSize = (size: number): void => {
      if (size <= LARGEST_DOWNLOAD) return
      throw new ParquetError(
        'LIMIT',
        `${this.client.name} is too large to download whole, and its server ignores ranges. Use a server that honours the Range header.`,
      )
    }
    this.check(response, () => checkSize(readContentLength(response) ?? 0))
    const parts: Uint8Array[] = []
    let size = 0
    const reading = readBody(this.client, response, caller, (part) => {
      size += part.length
      checkSize(size)
      return parts.push(part) > 0
    }).then(() => {
      this.version.checkLength(size)
      this.whole = joinBytes(parts)
    })
    const settle = (): void => {
      this.#download = undefined
    }
    this.#download = reading.then(settle, settle)
    await reading
  }

  encodingError(): ParquetError {
    return new ParquetError(
      'IO',
      `${this.client.name} sends ranges of a compressed form of the file. Store it without a Content-Encoding.`,
    )
  }

  #misfit(finding: string): ParquetError {
    return new ParquetError(
      'IO',
      `${this.client.name} sent ${finding}. Check the server and any proxy, and that neither compresses ranges.`,
    )
  }
}
