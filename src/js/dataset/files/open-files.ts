// Opens a dataset's files as reads reach them, and keeps the latest within a budget.

import { onAbort, raceAbort, throwIfAborted } from '../../base/abort.js'
import { isTurnOver, nextTurn } from '../../base/clock.js'
import { isLocation } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { resolveLimits } from '../../base/limits.js'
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
/** For the footers that one read has opened and not yet come to. They may take twice as much. */
const AHEAD_BYTES = 32 * 2 ** 20
/** A footer is held as it was fetched, in wasm, and in part as objects. */
const TIMES_FOOTER = 3
const TAIL_BYTES = 64 * 1024
/** More than any cache holds. */
const ALL_BYTES = 2 ** 40

export interface Opening {
  signal: AbortSignal
  traffic: Traffic
}

interface PendingOpen {
  /** Gives nothing if the footer is larger than this open allows. */
  opened: Promise<FileContext | undefined>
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
  countAhead(): number {
    const most = Math.min(2 * this.#concurrency, KEPT_FILES / 2)
    return Math.max(1, Math.min(most, Math.floor(AHEAD_BYTES / this.#largestBytes)))
  }

  /**
   * Gives the files in order, and a failure in its turn. If the read `mayStopEarly`, no more are
   * opened ahead than it has had, so that an early stop wastes at most half.
   */
  async *openInOrder(
    files: readonly DataFile[],
    opening: Opening,
    mayStopEarly: boolean,
  ): AsyncGenerator<[DataFile, FileContext], void> {
    const started: Promise<FileContext | undefined>[] = []
    for (const [taken, file] of files.entries()) {
      if (isTurnOver()) await nextTurn(opening.signal)
      const ahead = this.countAhead()
      const count = Math.min(ahead, files.length - taken, mayStopEarly ? taken || 1 : ahead)
      // A footer's size shows only in its file's tail. One that is far above its share waits its turn.
      const share = (2 * AHEAD_BYTES) / ahead / TIMES_FOOTER
      while (started.length < count) {
        const mostBytes = started.length > 0 ? Math.ceil(share) : Number.POSITIVE_INFINITY
        const opened = this.#share(files[taken + started.length] as DataFile, opening, mostBytes)
        // Its turn may never come.
        opened.catch(() => {})
        started.push(opened)
      }
      let context = await started.shift()
      // Its footer was too large to open early. The next may be too, so they start again, fewer at a time.
      if (!context) started.length = 0
      while (!context) context = await this.#share(file, opening, Number.POSITIVE_INFINITY)
      yield [file, context]
    }
  }

  /** Reads that want a file at the same time share its open, which ends when the last one leaves. */
  async #share(
    file: DataFile,
    { signal, traffic }: Opening,
    mostBytes: number,
  ): Promise<FileContext | undefined> {
    throwIfAborted(signal)
    const kept = this.#kept.get(file)
    if (kept) {
      this.#kept.delete(file)
      this.#kept.set(file, kept)
      return kept
    }
    const pending = this.#pending.get(file) ?? this.#start(file, traffic, mostBytes)
    pending.users++
    try {
      return await raceAbort(pending.opened, signal)
    } finally {
      const isOver = --pending.users === 0 || !signal.aborted
      if (isOver && !isStream(file.source) && this.#pending.get(file) === pending) {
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
      // Shrinking its budget empties it.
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

  #start(file: DataFile, traffic: Traffic, mostBytes: number): PendingOpen {
    const controller = new AbortController()
    const opening = { signal: controller.signal, traffic }
    const isOnce = isStream(file.source)
    // A stream's open goes on for the next read, unless the dataset's own fails.
    if (isOnce) onAbort(file.options.signal, () => controller.abort())
    const opened = this.#open(file, opening, isOnce ? Number.POSITIVE_INFINITY : mostBytes)
    const pending = { opened, controller, users: 0 }
    this.#pending.set(file, pending)
    return pending
  }

  async #open(
    file: DataFile,
    { signal, traffic }: Opening,
    mostBytes: number,
  ): Promise<FileContext | undefined> {
    const limits = resolveLimits(file.options.limits)
    const isCapped = mostBytes < limits.footerBytes
    if (isCapped) limits.footerBytes = mostBytes
    try {
      const options = { ...file.options, byteLength: file.byteLength, limits, signal }
      const open = (): Promise<FileContext> =>
        openContext(this.#engine, file.source, options, ALL_FEATURES, this.#limiter, traffic)
      // A URL queues its own requests. Other sources are asked for their footers at once.
      const context = await (isLocation(file.source) ? open() : this.#limiter.run(signal, open))
      checkClaims(file, context)
      this.#largestBytes = Math.max(this.#largestBytes, weighFooter(context))
      if (!isStream(file.source)) this.#kept.set(file, context)
      this.trim()
      return context
    } catch (error) {
      if (isCapped && error instanceof ParquetError && error.code === 'LIMIT') return undefined
      throw inFile(error, file)
    }
  }
}

/** About the memory that an open file takes, beside the ranges that it has fetched since. */
export function weighFooter({ footer, input }: FileContext): number {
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
