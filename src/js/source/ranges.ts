import type { Range } from './input.js'

/**
 * Reading a gap of the first size costs less than another request. The larger ones are read only
 * while the requests are so many that they would take several round trips.
 */
const SMALL_GAPS = [2 * 1024, 16 * 1024, 128 * 1024]
const FEW_REQUESTS = 32
/** A gap that is this share of the bytes around it is always read. */
const GAP_SHARE = 0.02
export const LARGEST_REQUEST = 4 * 2 ** 20

/** The requests for some ranges that are wanted at the same time. */
export function planRequests(ranges: readonly Range[]): readonly Range[] {
  let requests = ranges
  for (const smallGap of SMALL_GAPS) {
    requests = mergeRanges(requests, (before, next) => {
      const shorter = Math.min(before.end - before.start, next.end - next.start)
      const isNear = next.start - before.end <= Math.max(smallGap, GAP_SHARE * shorter)
      return isNear && next.end - before.start <= LARGEST_REQUEST
    })
    if (requests.length <= FEW_REQUESTS) break
  }
  return requests
}

/** Sorts ranges, and joins each to the one before if they overlap or `joins` says so. */
export function mergeRanges(
  ranges: readonly Range[],
  joins: (before: Range, next: Range) => boolean,
): Range[] {
  const merged: Range[] = []
  for (const { start, end } of [...ranges].sort((a, b) => a.start - b.start)) {
    const last = merged.at(-1)
    if (last && (start < last.end || joins(last, { start, end })))
      last.end = Math.max(last.end, end)
    else merged.push({ start, end })
  }
  return merged
}
