import type { ResolvedLimits } from '../../base/limits.js'
import type { WasmReadOptions } from '../../engine/bindings.js'
import type { PartScan } from '../../file/parts/part.js'
import type { FileContext } from '../../file/scan/start.js'
import type { Traffic } from '../../source/input.js'
import type { DataFile } from '../files/data-file.js'
import type { OpenFiles } from '../files/open-files.js'
import type { Residual } from '../filter/compile.js'
import type { Schema } from '../schema/fields.js'

/** All that the reads of one dataset share. */
export interface DatasetContext {
  files: DataFile[]
  schema: Schema
  openFiles: OpenFiles
  threads: Threads
  limits: ResolvedLimits
  /** The most requests in flight. */
  concurrency: number
}

/** Where the scans run: on the calling thread, or in workers. */
export interface Threads {
  count: number
  /** Once for each read. Its scans give batches whose memory can be recycled. */
  startRead(): (context: FileContext & { traffic: Traffic }, options: WasmReadOptions) => PartScan
  awaited?(wait: Promise<void>): void
  forget?(context: FileContext): void
}

/** One read, or one of its passes. */
export interface Reading {
  dataset: DatasetContext
  traffic: Traffic
  signal: AbortSignal
}

/** What is to be read of one file. */
export interface Selection {
  file: DataFile
  filter: Exclude<Residual, false>
  /** Positions in the file, in the order to give them. Default: all live rows. */
  rows?: Float64Array
}
