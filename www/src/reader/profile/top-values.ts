const CAPACITY = 50_000

/** The Misra–Gries summary: exact up to its capacity, and beyond it each count is a lower bound. */
export class TopValues {
  isExact = true
  readonly #counts = new Map<string, number>()

  get distinct(): number {
    return this.#counts.size
  }

  add(value: string): void {
    const counts = this.#counts
    const count = counts.get(value)
    if (count || counts.size < CAPACITY) {
      // A slice would keep the whole of a long text alive.
      counts.set(count ? value : structuredClone(value), (count ?? 0) + 1)
      return
    }
    this.isExact = false
    for (const [other, otherCount] of counts) {
      if (otherCount > 1) counts.set(other, otherCount - 1)
      else counts.delete(other)
    }
  }

  finish(length: number): [value: string, count: number][] {
    return [...this.#counts].sort((a, b) => b[1] - a[1]).slice(0, length)
  }
}
