// What the calling thread and a worker say to each other. A job is a scan of some row groups.
// The caller does all I/O, so that one cache, one check of the file's version and the user's own
// fetch or ByteSource serve every worker.

import type { ErrorCode, ErrorDetails } from '../base/error.js'
import type { ResolvedLimits } from '../base/limits.js'
import type { Bytes } from '../base/types.js'
import type { WasmReadOptions } from '../engine/bindings.js'
import type { Range } from '../source/input.js'

export interface SharedFile {
  footer: Uint8Array
  footerStart: number | undefined
  byteLength: number | undefined
  limits: ResolvedLimits
}

export interface JobOrder {
  options: WasmReadOptions
  kind: 'batches' | 'whole'
  /** Bytes of messages that it may send before any has been used. */
  credit: number
}

export type ToWorker =
  | { type: 'load'; module: WebAssembly.Module }
  | { type: 'open'; fileId: number; file: SharedFile }
  | { type: 'forget'; fileId: number }
  | ({ type: 'start'; jobId: number; fileId: number } & JobOrder)
  | { type: 'credit'; jobId: number; bytes: number }
  | { type: 'cancel'; jobId: number }
  | { type: 'range'; jobId: number; rangeId: number; bytes: Bytes }

export type Output =
  | { type: 'dictionary'; index: number; bytes: Bytes }
  | { type: 'batch'; rows: number; bytes: Bytes }

export type FromJob =
  | Output
  | ({ type: 'read'; rangeId: number; isIndex: boolean } & Range)
  | { type: 'end'; failure?: Failure }

export type FromWorker = { type: 'loaded' } | (FromJob & { jobId: number })

/** A `ParquetError`, which cloning would turn into a plain `Error`. */
export interface Failure extends ErrorDetails {
  code: ErrorCode
  message: string
}

/** One end of the line. Bytes are transferred, never copied. */
export interface Port<Sent> {
  postMessage(message: Sent, transfer: ArrayBuffer[]): void
}

/** A worker, as its platform starts it. */
export interface Thread extends Port<ToWorker> {
  /** Whether it keeps the process alive. At first it does not. */
  hold(isHeld: boolean): void
  terminate(): void
}

export interface ThreadListener {
  receive(message: FromWorker): void
  die(cause: unknown): void
}
