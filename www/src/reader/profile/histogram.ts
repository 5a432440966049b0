import type { Count } from '../../../../src/js/values/units'

/** One way to cut a column's values into bins. Its edges are exact, so a filter finds a bin's rows. */
export interface Step {
  /** Roughly, for months. */
  width: number
  /** Whether every wider step is made of whole bins of this one. */
  isBase: boolean
  /** The start of the bin that holds a value. */
  floor(value: Count): Count
  next(start: Count): Count
  /** An edge as a filter takes it. */
  format(edge: Count): string
  /** Whether the text of a bin's start stands for all of the bin: an integer, a day or a month. */
  isNamed?: boolean
  /** Of a length of time: `3 hours`. */
  name?: string
}

/** Ever wider steps, from the finest that values of this magnitude allow. */
export type Steps = (magnitude: number) => Iterable<Step>

export interface Bin {
  start: string
  end: string
  count: number
}

const MOST_FINE_BINS = 10_000
const MOST_SHOWN_BINS = 64

/** One pass in bounded memory: it counts each value until there are too many, and then bins. */
export class Histogram {
  #step: Step | undefined
  #counts = new Map<Count, number>()

  constructor(private readonly steps: Steps) {}

  add(value: Count): void {
    const start = this.#step ? this.#step.floor(value) : value
    this.#counts.set(start, (this.#counts.get(start) ?? 0) + 1)
    if (this.#counts.size > MOST_FINE_BINS) this.#merge(MOST_FINE_BINS / 2, true)
  }

  /** Empty bins are there too. At least one value must have been added. */
  finish(): { bins: Bin[]; step: Step } {
    const step = this.#merge(MOST_SHOWN_BINS - 1, false)
    const [first, last] = this.#findEnds()
    const bins: Bin[] = []
    for (let start = first; start <= last; start = step.next(start)) {
      const count = this.#counts.get(start) ?? 0
      bins.push({ start: step.format(start), end: step.format(step.next(start)), count })
    }
    return { bins, step }
  }

  #findEnds(): [Count, Count] {
    let first: Count = Number.POSITIVE_INFINITY
    let last: Count = Number.NEGATIVE_INFINITY
    for (const start of this.#counts.keys()) {
      if (start < first) first = start
      if (start > last) last = start
    }
    return [first, last]
  }

  #merge(most: number, needsBase: boolean): Step {
    const [first, last] = this.#findEnds()
    // Doubles are divided first, since their difference may overflow.
    const least =
      typeof first === 'bigint'
        ? Number(BigInt(last) - first) / most
        : Number(last) / most - first / most
    for (const step of this.steps(Math.max(-Number(first), Number(last)))) {
      if (step.width < Math.max(least, this.#step?.width ?? 0) || (needsBase && !step.isBase))
        continue
      const merged = new Map<Count, number>()
      for (const [start, count] of this.#counts) {
        const wider = step.floor(start)
        merged.set(wider, (merged.get(wider) ?? 0) + count)
      }
      this.#counts = merged
      this.#step = step
      break
    }
    return this.#step as Step
  }
}
