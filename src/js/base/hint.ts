import { quote } from './describe.js'

/** The comparison is quadratic and a file's names can be any length, so only their ends count. */
const COMPARED_LENGTH = 64

/** A sentence that offers the known name nearest to a wrong one, or nothing if there are none. */
export function hintNearest(wrong: string, known: Iterable<string>): string {
  const fold = (name: string): string => name.slice(-COMPARED_LENGTH).toLowerCase()
  const target = fold(wrong)
  let nearest: string | undefined
  let least = Number.POSITIVE_INFINITY
  for (const name of known) {
    const edits = countEdits(target, fold(name))
    if (edits < least) [nearest, least] = [name, edits]
  }
  return nearest === undefined ? '' : ` Did you mean ${quote(nearest)}?`
}

/** The edit distance without substitutions, which favours a name that contains the other. */
function countEdits(from: string, to: string): number {
  const common = new Uint8Array(to.length + 1)
  for (let row = 0; row < from.length; row++) {
    let diagonal = 0
    let left = 0
    for (let column = 1; column <= to.length; column++) {
      const above = common[column] ?? 0
      left = from[row] === to[column - 1] ? diagonal + 1 : Math.max(above, left)
      common[column] = left
      diagonal = above
    }
  }
  return from.length + to.length - 2 * (common[to.length] ?? 0)
}
