/**
 * Spreadsheets may trim spaces first, and East Asian ones take the full-width signs too. Text that
 * only looks guarded is guarded again, so that the guard can be undone.
 */
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])/
const NEGATIVE_NUMBER = /^-(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i

/** Whether the text needs a leading `'` in CSV, to keep a spreadsheet from running it. */
export function looksLikeFormula(text: string): boolean {
  return FORMULA.test(text) && !NEGATIVE_NUMBER.test(text)
}
