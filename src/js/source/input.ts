import type { Limiter } from './limiter.js'

/** The most that is held of a stream, or from a server that ignores ranges. */
export const LARGEST_DOWNLOAD = 2 ** 31 - 1

/** Bytes from `start` up to, and not including, `end`. */
export interface Range {
  start: number
  end: number
}

/** The bytes that a read has fetched so far, and the requests that it has made. */
export interface Traffic {
  bytes: number
  requests: number
}

/** What a range takes from the read that needs it. */
export interface ReadContext {
  signal: AbortSignal | undefined
  traffic: Traffic
  /** Whether the range serves pruning, as a page index does. Those are cached apart from data. */
  isIndex?: boolean
}

/** Byte ranges of one file. Ranges lie within it, and every failure is a `ParquetError`. */
export interface Input {
  /** A stream's or a URL's is known only after `readTail`, and even then CORS can hide it. */
  readonly byteLength: number | undefined
  /** Whether reads take time, so that it pays to merge them, run them ahead and keep them. */
  readonly isSlow?: boolean
  /** Whether a slow source lies on this device, so that reading a range again costs little. */
  readonly isLocal?: boolean
  /** What the cache must queue its reads in. A URL has none, since it queues its own requests. */
  readonly limiter?: Limiter
  /** Whether the whole file is held: it came as a stream, or its server ignored ranges. */
  readonly isDownloaded?: boolean
  /** Exactly these bytes, at once if the source can. They may be a view: do not write to them. */
  read(start: number, end: number, context: ReadContext): Uint8Array | Promise<Uint8Array>
  /** The last `length` bytes, or all of a shorter file, where the size is not known beforehand. */
  readTail?(length: number, context: ReadContext): Promise<Uint8Array>
  /** Saves the copy, for a source that can write straight into wasm memory. */
  readInto?(target: Uint8Array, start: number): void
  /** Closes the file descriptor, if any. Call it before any await and any return to the user. */
  release?(): void
}

/** `input.read`, added to the traffic. A URL counts for itself, as a range can take several requests. */
export function readCounted(
  input: Input,
  { start, end }: Range,
  context: ReadContext,
): Uint8Array | Promise<Uint8Array> {
  if (!input.readTail) {
    context.traffic.requests++
    context.traffic.bytes += end - start
  }
  return input.read(start, end, context)
}
