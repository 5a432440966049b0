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
  /** For a period, such as a day: the first value after it. */
  end?: Literal
}

export function exactly(literal: Literal): Typed {
  return { literals: [literal], first: literal }
}
