// Opens a dataset's files as reads reach them, and keeps the latest within a budget.

import { onAbort, raceAbort, throwIfAborted } from '../../base/abort.js'
import { ParquetError } from '../../base/error.js'
import type { Engine } from '../../engine/engine.js'
import { ALL_FEATURES } from '../../file/features.js'
import { openContext } from '../../file/open.js'
import type { FileContext } from '../../file/scan/start.js'
import type { Traffic } from '../../source/input.js'
import type { Limiter } from '../../source/limiter.js'
import { isStream } from '../../source/stream.js'
import { type DataFile, inFile } from './data-file.js'

const KEPT_FILES = 256
/** For footers, and the ranges that were fetched with and after them. */
const KEPT_BYTES = 96 * 2 ** 20
/** For the footers that one read has opened and not yet come to. */
const AHEAD_BYTES = 48 * 2 ** 20
/** A footer is held as it was fetched, in wasm, and in part as objects. */
const TIMES_FOOTER = 3
const TAIL_BYTES = 64 * 1024
/** More than any cache holds. */
const ALL_BYTES = 2 ** 40

export interface Opening {
  signal: AbortSignal | undefined
  traffic: Traffic
}

interface PendingOpen {
  opened: Promise<FileContext>
  controller: AbortController
  users: number
}

export class OpenFiles {
  readonly #engine: Engine
  readonly #limiter: Limiter
  readonly #concurrency: number
  readonly #forget: ((context: FileContext) => void) | undefined
  /** Least recently used first. */
  readonly #kept = new Map<DataFile, FileContext>()
  /** A stream stays here, since it can be read only once. */
  readonly #pending = new Map<DataFile, PendingOpen>()
  #largestBytes = TAIL_BYTES
  #isClosed = false

  constructor(
    engine: Engine,
    limiter: Limiter,
    concurrency: number,
    forget?: (context: FileContext) => void,
  ) {
    this.#engine = engine
    this.#limiter = limiter
    this.#concurrency = concurrency
    this.#forget = forget
  }

  /** How many files a read may open ahead: enough to keep every request busy, if they fit. */
  reach(): number {
    const most = Math.min(2 * this.#concurrency, KEPT_FILES / 2)
    return Math.max(1, Math.min(most, Math.floor(AHEAD_BYTES / this.#largestBytes)))
  }

  /** Reads that want a file at the same time share its open, which ends when the last one leaves. */
  async open(file: DataFile, { signal, traffic }: Opening): Promise<FileContext> {
    throwIfAborted(signal)
    const kept = this.#kept.get(file)
    if (kept) {
      this.#kept.delete(file)
      this.#kept.set(file, kept)
      return kept
    }
    const pending = this.#pending.get(file) ?? this.#start(file, traffic)
    pending.users++
    try {
      return await raceAbort(pending.opened, signal)
    } finally {
      if (--pending.users === 0 && !isStream(file.source)) {
        this.#pending.delete(file)
        pending.controller.abort()
      }
    }
  }

  /** Ranges go first, since a footer that is dropped costs a round trip. */
  trim(): void {
    const weigh = (context: FileContext): number =>
      weighFooter(context) + (context.cache?.keptBytes() ?? 0)
    let bytes = 0
    for (const context of this.#kept.values()) bytes += weigh(context)
    for (const { cache } of this.#kept.values()) {
      if (bytes <= KEPT_BYTES) break
      bytes -= cache?.keptBytes() ?? 0
      cache?.grow(-ALL_BYTES)
      cache?.grow(ALL_BYTES)
      bytes += cache?.keptBytes() ?? 0
    }
    for (const [file, context] of this.#kept) {
      const fits = this.#kept.size === 1 || (bytes <= KEPT_BYTES && this.#kept.size <= KEPT_FILES)
      if (fits && !this.#isClosed) break
      bytes -= weigh(context)
      this.#kept.delete(file)
      // A read that still has the file parses its footer again.
      context.footer.detach()
      this.#forget?.(context)
    }
  }

  close(): void {
    this.#isClosed = true
    this.trim()
  }

  #start(file: DataFile, traffic: Traffic): PendingOpen {
    const controller = new AbortController()
    // A stream's open goes on for the next read, unless the dataset's own fails.
    if (isStream(file.source)) onAbort(file.options.signal, () => controller.abort())
    const pending = { opened: this.#open(file, controller.signal, traffic), controller, users: 0 }
    this.#pending.set(file, pending)
    return pending
  }

  async #open(file: DataFile, signal: AbortSignal, traffic: Traffic): Promise<FileContext> {
    try {
      const options = { ...file.options, byteLength: file.byteLength, signal }
      const context = await openContext(
        this.#engine,
        file.source,
        options,
        ALL_FEATURES,
        this.#limiter,
        traffic,
      )
      checkClaims(file, context)
      this.#largestBytes = Math.max(this.#largestBytes, weighFooter(context))
      if (!isStream(file.source)) this.#kept.set(file, context)
      this.trim()
      return context
    } catch (error) {
      throw inFile(error, file)
    }
  }
}

function weighFooter({ footer, input }: FileContext): number {
  const held = input.isDownloaded ? (input.byteLength ?? 0) : TAIL_BYTES
  return held + TIMES_FOOTER * footer.byteLength()
}

/** Rows are counted and numbered by what was known of a file, so the file must bear that out. */
function checkClaims(file: DataFile, { footer, input }: FileContext): void {
  const numRows = footer.numRows()
  const claims = [
    ['bytes', file.byteLength, input.byteLength],
    ['rows', file.numRows, numRows],
  ] as const
  for (const [unit, expected, found] of claims) {
    if (expected === undefined || found === undefined || expected === found) continue
    throw new ParquetError(
      'FILE_CHANGED',
      `The file has ${found} ${unit}, and was known to have ${expected}. Open the dataset again, and check any entry for the file.`,
    )
  }
  const lastDeleted = file.deletedRows.at(-1) ?? -1
  if (lastDeleted >= numRows) {
    throw new ParquetError(
      'INVALID_OPTION',
      `deletedRows has ${lastDeleted}, and the file has ${numRows} rows. Positions count from 0.`,
    )
  }
  file.numRows = numRows
  file.byteLength ??= input.byteLength
}
