// How many cells of a terminal a text takes. Terminals differ on rare characters.

const ASCII = /^[ -~]*$/
const INVISIBLE = /^[\p{Nonspacing_Mark}\p{Enclosing_Mark}\p{Format}]+$/u
/** JavaScript has no property for East Asian width, so these are its main blocks. */
const WIDE =
  /^[\u1100-\u115f\u2e80-\u303e\u3041-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff01-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}]|^\p{Emoji_Presentation}|^\p{Emoji}\ufe0f/u
/** Segmenting takes time, and a terminal's cell has no room for more code units than this. */
const LONGEST_GRAPHEME = 32

let segmenter: Intl.Segmenter | undefined

/** The width, or `limit + 1` if it is more than `limit`. */
export function measure(text: string, limit: number): number {
  const [start, width] = takeStart(text, limit)
  return start.length === text.length ? width : limit + 1
}

/** The text, or as much as fits with an ellipsis. */
export function shorten(text: string, limit: number): string {
  return measure(text, limit) <= limit ? text : `${takeStart(text, limit - 1)[0]}…`
}

/** The longest start that is at most `limit` wide and splits no grapheme. */
function takeStart(text: string, limit: number): [start: string, width: number] {
  if (ASCII.test(text.slice(0, limit + 1)))
    return [text.slice(0, limit), Math.min(text.length, limit)]
  segmenter ??= new Intl.Segmenter()
  let [end, width] = [0, 0]
  for (const { segment } of segmenter.segment(text.slice(0, (limit + 1) * LONGEST_GRAPHEME))) {
    const cells = INVISIBLE.test(segment) ? 0 : WIDE.test(segment) ? 2 : 1
    if (width + cells > limit) break
    end += segment.length
    width += cells
  }
  return [text.slice(0, end), width]
}
