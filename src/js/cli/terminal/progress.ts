import type { Progress } from '../../base/types.js'
import { formatCount, formatSize } from './amounts.js'

/** Between two drawings, and before the first: a quick command shows none. */
const PAUSE_MILLISECONDS = 200
const ERASE_LINE = '\r\x1b[K'

/** One line on standard error that is drawn over and over, if that is a terminal. */
export class ProgressLine {
  #isOn = process.stderr.isTTY && process.env.TERM !== 'dumb'
  #isShown = false
  #nextDrawing = performance.now() + PAUSE_MILLISECONDS

  readonly update = ({ rows, totalRows, bytes }: Progress): void => {
    if (!this.#isOn || performance.now() < this.#nextDrawing) return
    this.#nextDrawing = performance.now() + PAUSE_MILLISECONDS
    const share = totalRows
      ? ` of ${formatCount(totalRows)} rows (${Math.floor((100 * rows) / totalRows)}%)`
      : ' rows'
    const text = `${formatCount(rows)}${share}, ${formatSize(bytes)} read`
    // A line that wraps cannot be erased.
    process.stderr.write(ERASE_LINE + text.slice(0, (process.stderr.columns || 80) - 1))
    this.#isShown = true
  }

  /** Erases the line for good. */
  end(): void {
    if (this.#isShown) process.stderr.write(ERASE_LINE)
    this.#isOn = false
    this.#isShown = false
  }
}
