import { type ErrorDetails, ParquetError } from '../../base/error.js'

/** 520, 522 and 524 are Cloudflare's, for an origin that failed or did not answer in time. */
const RETRYABLE_STATUSES = [408, 425, 429, 500, 502, 503, 504, 520, 522, 524]

const REMEDIES: Record<number, string> = {
  401: 'Pass credentials in requestInit.',
  403: "Check the file's permissions, and whether a signed URL has expired.",
  404: 'Check the address.',
  429: 'Try again later, or lower concurrency.',
}

/** An `IO` error that another try may avoid. */
export class RetryableFailure extends ParquetError {
  readonly #retryAfter: number

  constructor(message: string, details?: ErrorDetails, retryAfter = 0) {
    super('IO', message, details)
    this.#retryAfter = retryAfter
  }

  /** The milliseconds that the server asks us to wait. */
  get retryAfter(): number {
    return this.#retryAfter
  }
}

/** The connection failed, or the browser refused the request. fetch does not say which. */
export class NetworkFailure extends RetryableFailure {}

export class TimeoutFailure extends RetryableFailure {}

export function statusError(name: string, { status, headers }: Response): ParquetError {
  const remedy =
    REMEDIES[status] ?? (status >= 500 ? 'Try again later.' : 'Check the address and requestInit.')
  const message = `${name} answered with status ${status}. ${remedy}`
  if (!RETRYABLE_STATUSES.includes(status)) return new ParquetError('IO', message, { status })
  // Seconds or a date: https://www.rfc-editor.org/rfc/rfc9110#name-retry-after
  const text = headers.get('retry-after') ?? ''
  const delay = /^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now()
  return new RetryableFailure(message, { status }, delay || 0)
}

export function encodingError(name: string): ParquetError {
  return new ParquetError(
    'IO',
    `${name} sends ranges of a compressed form of the file. Store it without a Content-Encoding.`,
  )
}
