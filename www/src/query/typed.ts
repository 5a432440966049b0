import type { Filter, Literal } from 'marquetry'

/** A condition on one column, in the library's terms. */
export type Test = Filter[string]

/** What a typed value stands for. */
export interface Typed {
  /** A cell equals it if it is one of these, or passes one of `tests`. */
  literals: Literal[]
  tests?: Test[]
  /** What `<` and `≥` compare with. Null and NaN have no place in the order. */
  first?: Literal
  /** The first value after it, if it is not just `first`: the day after a day. */
  end?: Literal
}

/** A value that no cell can have, with the least one above it that a cell can. */
export function justBelow(next: Literal): Typed {
  return { literals: [], first: next, end: next }
}

export function exactly(literal: Literal): Typed {
  return { literals: [literal], first: literal }
}
