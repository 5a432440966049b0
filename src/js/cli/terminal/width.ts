// How many cells of a terminal a text takes. Only the start of a long text is looked at.

/** Segmenting takes time, and a terminal's cell has no room for more code units than this. */
const LONGEST_GRAPHEME = 32

let graphemes: Intl.Segmenter | undefined

/** The library's tables take 30 ms to set up, and esbuild puts that off until `require` is called. */
function stringWidth(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : require('string-width').default(text)
}

/** The width, or `limit + 1` if it is more than `limit`. */
export function measure(text: string, limit: number): number {
  if (text.length > (limit + 1) * LONGEST_GRAPHEME) return limit + 1
  return Math.min(stringWidth(text), limit + 1)
}

/** The text, or as much as fits with an ellipsis. It splits no grapheme. */
export function shorten(text: string, limit: number): string {
  if (measure(text, limit) <= limit) return text
  graphemes ??= new Intl.Segmenter()
  let [start, width] = ['', 0]
  for (const { segment } of graphemes.segment(text.slice(0, limit * LONGEST_GRAPHEME))) {
    width += stringWidth(segment)
    if (width >= limit) break
    start += segment
  }
  return `${start}…`
}
