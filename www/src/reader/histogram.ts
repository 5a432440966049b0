export interface Bin {
  start: number
  end: number
  count: number
}

const FINE_BINS = 5000
const SHOWN_BINS = 48
/** Keeps 0.3 out of the bin that ends at 0.3. */
const NUDGE = 1e-9

/** One pass in bounded memory: bins are a power of ten wide, and merge as the range grows. */
export class Histogram {
  min = Number.POSITIVE_INFINITY
  max = Number.NEGATIVE_INFINITY
  #width: number
  #counts = new Map<number, number>()

  constructor(finestWidth: number) {
    this.#width = finestWidth
  }

  add(value: number): void {
    if (value < this.min || value > this.max) this.#widen(value)
    const bin = Math.floor(value / this.#width + NUDGE)
    this.#counts.set(bin, (this.#counts.get(bin) ?? 0) + 1)
  }

  finish(): Bin[] {
    const span = this.max / this.#width - this.min / this.#width
    const factors = [1, 2, 5, 10, 20, 50, 100, 200]
    this.#merge(factors.find((factor) => span / factor < SHOWN_BINS) ?? 500)
    const edge = (bin: number): number => Number((bin * this.#width).toPrecision(15))
    const bins = [...this.#counts].sort(([a], [b]) => a - b)
    return bins.map(([bin, count]) => ({ start: edge(bin), end: edge(bin + 1), count }))
  }

  #widen(value: number): void {
    this.min = Math.min(this.min, value)
    this.max = Math.max(this.max, value)
    // The second term keeps the numbers of the bins exact.
    const needed = Math.max(this.max / FINE_BINS - this.min / FINE_BINS, Math.abs(value) / 1e13)
    while (this.#width < needed) this.#merge(10)
  }

  #merge(factor: number): void {
    const merged = new Map<number, number>()
    for (const [bin, count] of this.#counts) {
      const wider = Math.floor(bin / factor)
      merged.set(wider, (merged.get(wider) ?? 0) + count)
    }
    this.#counts = merged
    this.#width = Number((this.#width * factor).toPrecision(1))
  }
}
