import type { Range } from './input.js'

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
