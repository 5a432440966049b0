import { findFirst } from './arithmetic'

export type Range = [start: number, end: number]

export function mergeRanges(ranges: Range[]): Range[] {
  const merged: Range[] = []
  for (const [start, end] of ranges.toSorted((a, b) => a[0] - b[0])) {
    const last = merged.at(-1)
    if (last && start <= last[1]) last[1] = Math.max(last[1], end)
    else merged.push([start, end])
  }
  return merged
}

/** The parts of merged ranges that lie between two positions. */
export function clipRanges(ranges: Range[], start: number, end: number): Range[] {
  const first = findFirst(ranges.length, (index) => (ranges[index] as Range)[1] > start)
  const last = findFirst(ranges.length, (index) => (ranges[index] as Range)[0] >= end)
  return ranges.slice(first, last).map(([from, to]) => [Math.max(from, start), Math.min(to, end)])
}

export function sumRanges(ranges: Range[]): number {
  return ranges.reduce((sum, [start, end]) => sum + end - start, 0)
}
