// Long loops of a dataset's own, which must give the event loop its turns as a scan does.

import { raceAbort } from '../base/abort.js'
import { isTurnOver, nextTurn, type Work } from '../base/clock.js'

/** So many steps of a simple loop take well under a millisecond. */
export const STEPS_PER_PAUSE = 1024

export async function finishWork<Result>(
  work: Work<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  for (;;) {
    const step = work.next()
    if (step.done) return step.value
    if (step.value) await raceAbort(step.value, signal)
    else if (isTurnOver()) await nextTurn(signal)
  }
}

/** The numbers below `length`, by a stable merge sort that starts from the runs already in order. */
export function* sortIndices(
  length: number,
  compare: (left: number, right: number) => number,
): Work<Uint32Array> {
  let from = new Uint32Array(length)
  let to = new Uint32Array(length)
  let starts: number[] = []
  for (let at = 0; at < length; at++) {
    from[at] = at
    if (at === 0 || compare(at - 1, at) > 0) starts.push(at)
    if (at % STEPS_PER_PAUSE === 0) yield
  }
  for (; starts.length > 1; starts = starts.filter((_, run) => run % 2 === 0)) {
    for (let run = 0; run < starts.length; run += 2) {
      const middle = starts[run + 1] ?? length
      const end = starts[run + 2] ?? length
      for (let at = starts[run] as number, left = at, right = middle; at < end; at++) {
        const takesLeft =
          right === end ||
          (left < middle && compare(from[left] as number, from[right] as number) <= 0)
        to[at] = from[takesLeft ? left++ : right++] as number
        if (at % STEPS_PER_PAUSE === 0) yield
      }
    }
    ;[from, to] = [to, from]
  }
  return from
}

/** How many items at the start of a list meet a condition, if none after them does. */
export function partitionPoint<Item>(
  items: ArrayLike<Item>,
  isBefore: (item: Item, at: number) => boolean,
): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (isBefore(items[middle] as Item, middle)) low = middle + 1
    else high = middle
  }
  return low
}
