import { describeCause } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import type { Failure } from './protocol.js'

export function packFailure(thrown: unknown): Failure {
  const error = thrown instanceof ParquetError ? thrown : crashed(thrown)
  // Not every engine can clone an error, and the text of a trap is all there is to it.
  const cause = 'cause' in error ? { cause: describeCause(error.cause) } : {}
  return { ...error, ...cause, message: error.message }
}

export function unpackFailure({ code, message, ...details }: Failure): ParquetError {
  const cause = 'cause' in details ? { cause: new Error(String(details.cause)) } : {}
  return new ParquetError(code, message, { ...details, ...cause })
}

export function crashed(cause: unknown): ParquetError {
  return new ParquetError(
    'INTERNAL',
    `A worker died (${describeCause(cause)}). The next read starts a new one.`,
    { cause },
  )
}

export function failedToStart(cause: unknown): ParquetError {
  return new ParquetError(
    'INIT',
    `Could not start a worker (${describeCause(cause)}). Deploy the package's dist/worker-thread.js beside your bundle, on the page's origin, and allow it in worker-src of any Content Security Policy.`,
    { cause },
  )
}
