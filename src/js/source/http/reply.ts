// A response to a range request: https://www.rfc-editor.org/rfc/rfc9110#name-range-requests
// Of its headers, CORS shows only Content-Length and Last-Modified unless the server exposes more.

import type { Range, Traffic } from '../input.js'
import type { IdleTimeout } from './timeout.js'

/** node-fetch gives a Node stream, and some polyfills give no body. */
type Body = Partial<ReadableStream<Uint8Array> & { destroy(): void }> | null

export class Reply {
  readonly response: Response
  /** The Content-Range. */
  readonly range: (Range & { total: number | undefined }) | undefined
  /** The Content-Length, unless it is that of a compressed body. */
  readonly length: number | undefined
  /** Whether the server ignored the range. */
  readonly isWhole: boolean
  readonly isEncoded: boolean
  readonly #timer: IdleTimeout
  readonly #traffic: Traffic
  #reader: ReadableStreamDefaultReader<Uint8Array> | undefined

  constructor(response: Response, timer: IdleTimeout, traffic: Traffic) {
    this.response = response
    this.#timer = timer
    this.#traffic = traffic
    const { status, headers } = response
    const [, first, last, total] =
      /^bytes[ =](\d+)-(\d+)\/(?:(\d+)|\*)$/i.exec(headers.get('content-range') ?? '') ?? []
    this.range = first
      ? { start: Number(first), end: Number(last) + 1, total: total ? Number(total) : undefined }
      : undefined
    this.isWhole = status !== 206 && !headers.has('content-range')
    this.isEncoded = (headers.get('content-encoding') ?? 'identity') !== 'identity'
    const length = headers.get('content-length') ?? ''
    this.length = /^\d+$/.test(length) && !this.isEncoded ? Number(length) : undefined
  }

  /** Hands each part of the body to `take`, until that returns false. */
  async read(take: (part: Uint8Array) => boolean, firstTimeout?: number): Promise<void> {
    const { response } = this
    const body: Body = response.body
    const reader = body?.getReader?.()
    const parts = reader ? undefined : body?.[Symbol.asyncIterator]?.()
    this.#reader = reader
    const next = async (): Promise<Uint8Array | undefined> => {
      if (reader || parts) return (await (reader?.read() ?? parts?.next()))?.value
      return isFirst ? new Uint8Array(await response.arrayBuffer()) : undefined
    }
    let isFirst = true
    for (; ; isFirst = false) {
      const finding = 'broke off. Check the network, or raise retries'
      const part = await this.#timer.wait(next(), finding, isFirst ? firstTimeout : undefined)
      if (!part) return
      this.#traffic.bytes += part.length
      if (!take(part)) return
    }
  }

  close(): void {
    this.#timer.stop()
    cancelBody({ body: this.#reader ?? this.response.body })
  }
}

export function cancelBody({ body }: { body: Body }): void {
  body?.cancel?.().catch(() => {})
  body?.destroy?.()
}
