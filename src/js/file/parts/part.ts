// A read can be an ordered list of parts, each a scan. This is all that the code which joins them
// knows of a part: it may run on any thread, and read any file.

import type { MessageCopy } from '../scan/message.js'

export interface Slice {
  offset: number
  limit: number
}

export const ALL_ROWS: Slice = { offset: 0, limit: Number.POSITIVE_INFINITY }

export interface Part {
  /** The most rows that it gives. If the read has a slice, this is exact or there is a `count`. */
  rows: number
  /** How many parts it counts as, towards the most that run at once. Default: 1. */
  weight?: number
  /** The scan of a slice of its rows. */
  scan(slice: Slice): PartScan
  /** A scan that finds up to `limit` of the same rows, and decodes no column for them. */
  count?(limit: number): PartScan
}

/** A part's scan, once its share of the read's slice is known. */
export interface SlicedPart {
  scan: PartScan
  weight: number
}

/** Starts a scan, which pauses whenever its outputs have used up its `credit` of bytes. */
export type PartScan = (credit: number, listener: PartListener) => RunningPart

/** A dictionary comes before the batches that use it, unless its scan is the read's only one. */
export type Output = MessageCopy & {
  /** Lets the scan use the message's memory again. */
  recycle?(): void
} & ({ type: 'dictionary'; index: number } | { type: 'batch'; rows: number })

export type BatchOutput = Output & { type: 'batch' }

export type Failure = { error: unknown } | undefined

/** A scan calls it only after its start has returned. */
export interface PartListener {
  output(output: Output): void
  /** Bytes have arrived from the source. */
  progress(): void
  end(failure?: Failure): void
}

export interface RunningPart {
  addCredit(bytes: number): void
  /** Does nothing once the scan has ended. */
  cancel(): void
}

/** A scan that cannot start ends with that failure. */
export function startPartScan(
  scan: PartScan,
  credit: number,
  listener: PartListener,
): RunningPart | undefined {
  try {
    return scan(credit, listener)
  } catch (error) {
    listener.end({ error })
    return undefined
  }
}
