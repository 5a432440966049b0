import { quote } from './describe.js'

/** The comparison is quadratic and a file's names can be any length, so only their ends count. */
const COMPARED_LENGTH = 64

const PRUNING = 'Indexes and Bloom filters are used by default.'
const SOURCE = 'The file or its URL is the first argument.'
const COLUMNS = 'For arrays, use readColumns() or iterateColumns() of marquetry/rows.'
const ROWS = 'It is an option of marquetry/rows.'

/** What to do about names from hyparquet, parquet-wasm and our own other calls. */
const ADVICE: Record<string, string> = {
  rowStart: 'Did you mean "offset"?',
  rowEnd: 'Did you mean "limit"? It counts rows: rowEnd - rowStart.',
  utf8: 'Did you mean "binaryAsString"?',
  includeRowIndex: 'Did you mean "rowNumber"?',
  compressors: 'The codecs are built in.',
  parsers: 'See the options "timestamp" and "values" of marquetry/rows.',
  useOffsetIndex: PRUNING,
  usePageIndex: PRUNING,
  useBloomFilters: PRUNING,
  file: SOURCE,
  url: SOURCE,
  metadata: 'To read the footer once, keep the file that openParquet() gives.',
  onChunk: COLUMNS,
  rowFormat: COLUMNS,
  concurrency: 'It is an option of openParquet().',
  fileName: 'It is an option of a dataset.',
  timestamp: ROWS,
  values: ROWS,
}

export function hintOption(wrong: string, known: string[]): string {
  return Object.hasOwn(ADVICE, wrong) ? ` ${ADVICE[wrong]}` : hintNearest(wrong, known)
}

/** A sentence that offers the known name nearest to a wrong one, or nothing if none is near. */
export function hintNearest(wrong: string, known: Iterable<string>): string {
  const fold = (name: string): string => name.slice(-COMPARED_LENGTH).toLowerCase()
  const target = fold(wrong)
  let nearest: string | undefined
  let least = Number.POSITIVE_INFINITY
  for (const name of known) {
    const folded = fold(name)
    const edits = countEdits(target, folded)
    // All but one or three quarters of the letters agree, or the wrong name is a word of the other.
    const isNear =
      edits <= Math.max(1, (target.length + folded.length) / 4) ||
      folded.split(/[._ ]/).includes(target)
    // Of `$eq` and `$ne`, the second is nearer to `$neq`.
    const distance = target.startsWith(folded) ? edits - 0.5 : edits
    if (isNear && distance < least) [nearest, least] = [name, distance]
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
