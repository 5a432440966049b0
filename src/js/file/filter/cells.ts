// Sets of one column's cells, closed under AND, OR and NOT.

/** A value's place in its column's order: an ordinal, or bytes as a Latin-1 string. */
export type Key = bigint | string

/** Where a literal lies among a column's values. If no value can equal it, the two are the same. */
export type Position = [firstNotBelow: Key, firstAbove: Key]

export interface Cells {
  /** Rising. Going up through the values, membership turns on or off at each. */
  edges: Key[]
  /** Whether the values below the first edge belong. */
  lowest: boolean
  nan: boolean
  null: boolean
}

export const NO_CELLS: Cells = { edges: [], lowest: false, nan: false, null: false }
export const NULL_CELLS: Cells = { ...NO_CELLS, null: true }

/** The cells for which a comparison is false. For a null it is neither true nor false. */
export function complement(cells: Cells): Cells {
  return { edges: cells.edges, lowest: !cells.lowest, nan: !cells.nan, null: false }
}

/** The intersection or the union. Halving keeps a long list from taking quadratic time. */
export function combineAll(sets: Cells[], isAll: boolean): Cells {
  if (sets.length <= 1) return sets[0] ?? { edges: [], lowest: isAll, nan: isAll, null: isAll }
  const middle = sets.length >> 1
  const [left, right] = [sets.slice(0, middle), sets.slice(middle)]
  return combine(combineAll(left, isAll), combineAll(right, isAll), isAll)
}

function combine(left: Cells, right: Cells, isAll: boolean): Cells {
  const join = (a: boolean, b: boolean): boolean => (isAll ? a && b : a || b)
  const holds = ({ lowest }: { lowest: boolean }, passed: number): boolean =>
    lowest !== (passed % 2 === 1)
  const cells: Cells = {
    edges: [],
    lowest: join(left.lowest, right.lowest),
    nan: join(left.nan, right.nan),
    null: join(left.null, right.null),
  }
  for (let [inLeft, inRight] = [0, 0]; ; ) {
    const [a, b] = [left.edges[inLeft], right.edges[inRight]]
    const edge = a === undefined || (b !== undefined && b < a) ? b : a
    if (edge === undefined) return cells
    if (a === edge) inLeft++
    if (b === edge) inRight++
    if (join(holds(left, inLeft), holds(right, inRight)) !== holds(cells, cells.edges.length))
      cells.edges.push(edge)
  }
}
