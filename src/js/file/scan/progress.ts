import type { Progress, ReadOptions } from '../../base/types.js'
import type { Traffic } from '../../source/input.js'

export type Totals = Pick<Progress, 'totalRows' | 'totalBytes'>

/** Counts a read's rows, and tells the user whenever they or its bytes have moved. */
export class ProgressMeter {
  rows = 0
  totals: Totals = {}
  readonly traffic: Traffic
  readonly onProgress: ReadOptions['onProgress']
  #last: Progress | undefined

  constructor(
    traffic: Traffic = { bytes: 0, requests: 0 },
    onProgress?: ReadOptions['onProgress'],
  ) {
    this.traffic = traffic
    this.onProgress = onProgress
  }

  fractionDone(): number | undefined {
    const { totalRows } = this.totals
    return totalRows === undefined ? undefined : this.rows / totalRows
  }

  /** A read without rows or bytes still reports once, at its end. */
  report(isDone: boolean): void {
    const { onProgress } = this
    if (!onProgress) return
    const progress: Progress = { rows: this.rows, ...this.traffic, ...this.totals }
    const last = this.#last ?? { rows: 0, bytes: isDone ? -1 : 0 }
    if (progress.rows === last.rows && progress.bytes === last.bytes) return
    // The total is an estimate: gaps in merged ranges add bytes, and cached ranges cost none.
    if (
      progress.totalBytes !== undefined &&
      (progress.bytes > progress.totalBytes || progress.rows === progress.totalRows)
    ) {
      progress.totalBytes = progress.bytes
    }
    this.#last = { ...progress }
    onProgress(progress)
  }
}
