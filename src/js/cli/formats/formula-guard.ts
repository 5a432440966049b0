import { looksLikeFormula } from '../../values/formula.js'
import { formatCount } from '../terminal/amounts.js'

/** In UTF-8, these are the first bytes of all that looks like a formula, and of a byte order mark. */
const FIRST_BYTES = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(/[\s'=+\-@\xc2\xe1-\xe3\xef]/.test(String.fromCharCode(byte))),
)

export function mayStartFormula(byte: number): boolean {
  return FIRST_BYTES[byte] === 1
}

/** Keeps a spreadsheet from running text as a formula, and counts what it changes. */
export class FormulaGuard {
  values = 0
  #names = 0

  apply(text: string): string {
    if (!looksLikeFormula(text)) return text
    this.values++
    return `'${text}`
  }

  /** All that it has changed so far was the header. */
  endNames(): void {
    this.#names = this.values
    this.values = 0
  }

  /** What to tell the user, if anything. */
  describe(): string | undefined {
    const changed = Object.entries({ value: this.values, 'column name': this.#names })
      .filter(([, count]) => count > 0)
      .map(([noun, count]) => `${formatCount(count)} ${noun}${count > 1 ? 's' : ''}`)
    if (changed.length === 0) return undefined
    return `Put a ' before ${changed.join(' and ')} that a spreadsheet could run as a formula. --no-formula-guard turns this off.`
  }
}
