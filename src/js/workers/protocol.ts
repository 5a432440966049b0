// What the calling thread and a worker say to each other. A job is the scan of one part.
// The caller does all I/O, so that one cache, one check of the file's version and the user's own
// fetch or ByteSource serve every worker.

import { describeCause } from '../base/describe.js'
import { type ErrorCode, type ErrorDetails, ParquetError } from '../base/error.js'
import type { ResolvedLimits } from '../base/limits.js'
import type { Bytes } from '../base/types.js'
import type { WasmReadOptions } from '../engine/bindings.js'
import type { ModuleName } from '../engine/modules.js'
import type { FileKeys } from '../file/decryption/modules.js'
import type { Output } from '../file/parts/part.js'
import type { Range } from '../source/input.js'

export interface SharedFile {
  footer: Uint8Array
  footerStart: number | undefined
  keys: FileKeys | undefined
  byteLength: number | undefined
  limits: ResolvedLimits
}

export interface JobSpec {
  options: WasmReadOptions
  kind: 'batches' | 'whole'
  /** Whether the buffers of its batches come back, and so may be larger than the batches. */
  recycles: boolean
  /** Bytes of messages that it may send before it must wait for more credit. */
  credit: number
}

export type LoadedModule = { module: WebAssembly.Module } | { error: PackedError }

export type ToWorker =
  | { type: 'load'; module: WebAssembly.Module }
  | ({ type: 'module'; name: ModuleName } & LoadedModule)
  | { type: 'open'; fileId: number; file: SharedFile }
  | { type: 'forget'; fileId: number }
  | { type: 'spare'; buffer: ArrayBuffer }
  | ({ type: 'start'; jobId: number; fileId: number } & JobSpec)
  | ToJob

export type ToJob =
  | { type: 'credit'; jobId: number; bytes: number }
  | { type: 'cancel'; jobId: number }
  /** Without bytes if the source failed. */
  | { type: 'range'; jobId: number; rangeId: number; bytes: Bytes | undefined }

export interface RangeRequest extends Range {
  type: 'read'
  rangeId: number
  isIndex: boolean
}

/** Every job sends one, even a cancelled one. */
export interface JobEnd {
  type: 'end'
  error?: PackedError
  /** The id of a range that it lacked. */
  failedRange?: number
  /** Buffers in which it was sent ranges. */
  spare: ArrayBuffer[]
}

export type FromJob = Output | RangeRequest | JobEnd

export type FromWorker =
  { type: 'loaded' } | { type: 'needModule'; name: ModuleName } | (FromJob & { jobId: number })

export interface Port<Sent> {
  postMessage(message: Sent, transfer: ArrayBuffer[]): void
}

/** A `ParquetError`, which cloning would turn into a plain `Error`. */
interface PackedError extends ErrorDetails {
  code: ErrorCode
  message: string
}

export function packError(thrown: unknown): PackedError {
  const error = thrown instanceof ParquetError ? thrown : crashError(thrown)
  // Not every engine can clone an error, so the cause goes as text.
  const cause = 'cause' in error ? { cause: describeCause(error.cause) } : {}
  return { ...error, ...cause, message: error.message }
}

export function unpackError({ code, message, ...details }: PackedError): ParquetError {
  const cause = 'cause' in details ? { cause: new Error(String(details.cause)) } : {}
  return new ParquetError(code, message, { ...details, ...cause })
}

export function crashError(cause: unknown): ParquetError {
  return new ParquetError(
    'INTERNAL',
    `A worker died (${describeCause(cause)}). The next read starts a new one.`,
    { cause },
  )
}
