// Requests to one URL: the user's settings, redirects, timeouts and retries.

import { onAbort, sleep, throwIfAborted } from '../../base/abort.js'
import { rejectValue } from '../../base/check.js'
import { describeUrl } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { OpenOptions } from '../../base/types.js'
import type { ReadContext } from '../input.js'
import type { Limiter } from '../limiter.js'
import { NetworkFailure, RetryableFailure, statusError, TimeoutFailure } from './failure.js'
import { cancelBody, Reply } from './reply.js'
import { IdleTimeout } from './timeout.js'

const DEFAULT_RETRIES = 3
const DEFAULT_TIMEOUT_MS = 60_000
const FIRST_DELAY_MS = 300
const LONGEST_DELAY_MS = 30_000

export interface RangeRequest {
  /** As in the header, without `bytes=`. */
  range?: string
  method?: 'HEAD'
  retries?: number
  /** The browser may refuse it by CORS, so a `NetworkFailure` is not retried. */
  isPreflighted?: boolean
}

/** Gives a reply to `use`, and tries again if either ends in a `RetryableFailure`. */
export type Send = <T>(request: RangeRequest, use: (reply: Reply) => T | Promise<T>) => Promise<T>

export class Client {
  readonly name: string
  readonly #url: string
  readonly #options: OpenOptions
  readonly #limiter: Limiter
  readonly #headers: Headers
  /** Where the URL last redirected to. Going straight there saves a round trip. */
  #target: { url: string; hasWorked?: true } | undefined
  #mayReuseTarget: boolean
  #openReplies = 0

  constructor(url: URL, options: OpenOptions, limiter: Limiter) {
    this.name = describeUrl(url)
    this.#options = options
    this.#limiter = limiter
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
    // fetch drops credentials on a redirect to another origin, and a direct request would not.
    this.#mayReuseTarget =
      !options.fetch && !options.requestInit && !this.#headers.has('authorization')
  }

  /** Runs `task` when the limiter has room. It may call `send`, one request at a time. */
  async withSlot<T>(
    { signal, traffic }: ReadContext,
    task: (send: Send) => Promise<T>,
  ): Promise<T> {
    const either = new AbortController()
    const subscriptions = [signal, this.#options.requestInit?.signal ?? undefined].map((parent) =>
      onAbort(parent, () => either.abort(parent?.reason)),
    )
    const context = { signal: either.signal, traffic }
    try {
      return await this.#limiter.run(either.signal, (requeue) =>
        task((request, use) => this.#retry(request, use, context, requeue)),
      )
    } finally {
      for (const unsubscribe of subscriptions) unsubscribe()
    }
  }

  async #retry<T>(
    request: RangeRequest,
    use: (reply: Reply) => T | Promise<T>,
    context: ReadContext,
    requeue: () => Promise<void>,
  ): Promise<T> {
    const { retries = this.#options.retries ?? DEFAULT_RETRIES } = request
    for (let spent = 0; ; ) {
      let reply: Reply | undefined
      try {
        reply = await this.#follow(request, context)
        this.#limiter.raise()
        this.#openReplies++
        try {
          return await use(reply)
        } finally {
          this.#openReplies--
          reply.close()
        }
      } catch (error) {
        throwIfAborted(context.signal)
        if (!(error instanceof RetryableFailure)) throw error
        if (request.isPreflighted && error instanceof NetworkFailure) throw error
        // A try is not counted if our other requests may be why it failed. Servers answer 429 or
        // 503 to too many at once, and over HTTP/1.1 a browser holds back all but six.
        const isCrowdedOut =
          error.status === 429 || error.status === 503
            ? this.#limiter.lower()
            : error instanceof TimeoutFailure && !reply && this.#openReplies > 0
        const isLast = isCrowdedOut ? retries === 0 : spent >= retries
        if (isLast || error.retryAfter > LONGEST_DELAY_MS) throw error
        // The jitter keeps parallel requests from coming back at the same moment.
        const delay = Math.min(FIRST_DELAY_MS * 4 ** spent, LONGEST_DELAY_MS)
        if (!isCrowdedOut) spent++
        await sleep(Math.max(error.retryAfter, delay * (1 - Math.random() / 2)), context.signal)
        await requeue()
      }
    }
  }

  async #follow(request: RangeRequest, context: ReadContext): Promise<Reply> {
    // A redirect often leads to a URL that is signed for one method, and that expires.
    const target = request.method ? undefined : this.#target
    if (target) {
      try {
        const reply = await this.#send(target.url, request, context)
        target.hasWorked = true
        return reply
      } catch (error) {
        throwIfAborted(context.signal)
        if (target.hasWorked && error instanceof RetryableFailure && error.status) throw error
        this.#target = undefined
        // Hugging Face is reported to sign for one range, so its next target would fail too.
        if (!target.hasWorked) this.#mayReuseTarget = false
      }
    }
    const reply = await this.#send(this.#url, request, context)
    const { redirected, url } = reply.response
    if (redirected && this.#mayReuseTarget && !request.method) this.#target ??= { url }
    return reply
  }

  /** One request. Its reply has a status of success, and must be closed. */
  async #send(url: string, request: RangeRequest, context: ReadContext): Promise<Reply> {
    const { fetch: send = fetch, requestInit, timeout = DEFAULT_TIMEOUT_MS } = this.#options
    const { range, method = 'GET' } = request
    const headers = new Headers(this.#headers)
    // If-Match would catch a replaced file sooner, but costs a CORS preflight that many refuse.
    if (range) headers.set('range', `bytes=${range}`)
    throwIfAborted(context.signal)
    context.traffic.requests++
    const timer = new IdleTimeout(this.name, timeout, context.signal)
    // Chromium's cache runs the requests for one URL one at a time.
    const init = { cache: 'no-store' as const, ...requestInit, method, headers }
    const sending = (async () => send(url, { ...init, signal: timer.signal }))()
    try {
      const response = await timer.wait(
        sending,
        'got no reply. Check the address and the network and, in a browser, that the server allows this origin through CORS',
      )
      if (typeof response?.headers?.get !== 'function' || response.bodyUsed)
        rejectValue('The result of fetch', 'an unread Response', response)
      if (!response.ok) throw statusError(this.name, response)
      return new Reply(response, timer, context.traffic)
    } catch (error) {
      timer.stop()
      sending.then(cancelBody).catch(() => {})
      throw error
    }
  }
}
