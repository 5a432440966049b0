// Requests to one URL: the user's settings, redirects, retries and the errors for statuses.

import { sleep, throwIfAborted } from '../../base/abort.js'
import { rejectValue } from '../../base/check.js'
import { describeUrl } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { OpenOptions } from '../../base/types.js'
import type { Caller } from '../input.js'

const DEFAULT_RETRIES = 3
const FIRST_DELAY_MS = 200
const LONGEST_DELAY_MS = 30_000
const PASSING_STATUSES = [408, 425, 429, 500, 502, 503, 504]

const REMEDIES: Record<number, string> = {
  401: 'Pass credentials in requestInit.',
  403: "Check the file's permissions, and whether a signed URL has expired.",
  404: 'Check the address.',
  429: 'Try again later, or lower concurrency.',
}

/** A failure that may pass: the network's, a busy server's, or a reply's that broke off. */
export class Setback extends Error {
  readonly final: ParquetError
  readonly delay: number

  /** `final` is thrown once the retries are spent. */
  constructor(final: ParquetError, delay = 0) {
    super(final.message)
    this.final = final
    this.delay = delay
  }
}

export class Client {
  readonly name: string
  readonly #url: string
  readonly #options: OpenOptions
  readonly #headers: Headers
  /** Where the URL last led, which saves each later request the redirect. */
  #shortcut: string | undefined

  constructor(url: URL, options: OpenOptions) {
    this.name = describeUrl(url)
    this.#options = options
    try {
      this.#headers = new Headers(options.requestInit?.headers)
      // fetch refuses a URL with credentials.
      if ((url.username || url.password) && !this.#headers.has('authorization')) {
        this.#headers.set(
          'authorization',
          `Basic ${btoa(unescape(`${url.username}:${url.password}`))}`,
        )
      }
    } catch {
      // No cause, since that quotes the header's value, which is often a token.
      throw new ParquetError('INVALID_OPTION', 'requestInit.headers are not valid HTTP headers.')
    }
    url.username = url.password = ''
    this.#url = url.href
  }

  /** Runs `attempt` until it gives something other than a `Setback`, or the retries are spent. */
  async retry<T>(caller: Caller, attempt: () => Promise<T>): Promise<T> {
    for (let retries = 0; ; retries++) {
      try {
        return await attempt()
      } catch (error) {
        throwIfAborted(caller.signal)
        throwIfAborted(this.#options.requestInit?.signal ?? undefined)
        if (!(error instanceof Setback)) throw error
        const isSpent = retries >= (this.#options.retries ?? DEFAULT_RETRIES)
        if (isSpent || error.delay > LONGEST_DELAY_MS) throw error.final
        // The jitter keeps parallel requests from coming back at the same moment.
        const backOff =
          Math.min(FIRST_DELAY_MS * 2 ** retries, LONGEST_DELAY_MS) * (0.5 + Math.random() / 2)
        await sleep(Math.max(error.delay, backOff), this.#signalFor(caller))
      }
    }
  }

  /** One request, whose reply has a status of success. The caller must read or discard it. */
  async send(range: string | undefined, caller: Caller, method = 'GET'): Promise<Response> {
    const shortcut = this.#shortcut
    if (shortcut) {
      try {
        return await this.#sendTo(shortcut, range, caller, method)
      } catch (error) {
        // A redirect often leads to a signed URL, which expires.
        this.#shortcut = undefined
        if (error instanceof Setback) throw error
      }
    }
    const response = await this.#sendTo(this.#url, range, caller, method)
    // Going straight there would hand credentials to a server that fetch keeps them from.
    const { fetch, requestInit } = this.#options
    const isAnonymous = !fetch && !requestInit && !this.#headers.has('authorization')
    if (response.redirected && isAnonymous && method === 'GET') this.#shortcut = response.url
    return response
  }

  async #sendTo(
    url: string,
    range: string | undefined,
    caller: Caller,
    method: string,
  ): Promise<Response> {
    const { fetch: send = fetch, requestInit } = this.#options
    const headers = new Headers(this.#headers)
    // If-Match would catch a replaced file sooner, but costs a CORS preflight that many refuse.
    if (range) headers.set('range', `bytes=${range}`)
    const signal = this.#signalFor(caller) ?? null
    let response: Response
    try {
      throwIfAborted(signal ?? undefined)
      caller.traffic.requests++
      // Chromium's cache runs the requests for one URL one at a time.
      response = await send(url, { cache: 'no-store', ...requestInit, method, headers, signal })
    } catch (cause) {
      throw this.setback(
        'got no reply. Check the address and the network and, in a browser, that the server allows this origin through CORS',
        cause,
      )
    }
    if (typeof response?.headers?.get !== 'function' || response.bodyUsed)
      rejectValue('The result of fetch', 'an unread Response', response)
    if (response.ok) return response
    discard(response)
    const { status } = response
    const remedy =
      REMEDIES[status] ??
      (status >= 500 ? 'Try again later.' : 'Check the address and requestInit.')
    const error = new ParquetError('IO', `${this.name} answered with status ${status}. ${remedy}`, {
      status,
    })
    throw PASSING_STATUSES.includes(status) ? new Setback(error, readRetryAfter(response)) : error
  }

  #signalFor({ signal }: Caller): AbortSignal | undefined {
    const signals = [signal, this.#options.requestInit?.signal].filter((it) => it != null)
    return signals.length > 1 && AbortSignal.any ? AbortSignal.any(signals) : signals[0]
  }

  /** The cause's own text stays out of the message, since it can hold the whole URL. */
  setback(finding: string, cause?: unknown): Setback {
    return new Setback(
      new ParquetError('IO', `The request for ${this.name} ${finding}.`, { cause }),
    )
  }
}

export function discard(response: Response): void {
  // The body from node-fetch is a Node stream.
  const body: (Partial<ReadableStream> & { destroy?(): void }) | null = response.body
  body?.cancel?.().catch(() => {})
  body?.destroy?.()
}

/** The header holds seconds or a date. */
function readRetryAfter({ headers }: Response): number {
  const text = headers.get('retry-after') ?? ''
  return (/^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now()) || 0
}
