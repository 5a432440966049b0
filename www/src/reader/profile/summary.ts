import type { Fact } from '../../model/figures'
import type { Frame } from '../../model/frame'
import type { Operator } from '../../model/view'

export interface Bar {
  label: string
  count: number
  /** The condition that finds its rows, if one can. */
  condition?: [operator: Operator, value: string]
}

export interface Shape {
  kind: 'point' | 'line' | 'area'
  /** Each is x, y, x, y and so on. An area's later rings are its holes. */
  rings: number[][]
}

export type Chart =
  | { kind: 'histogram'; bars: (Bar & { tick: string })[]; caption: string }
  | { kind: 'top'; bars: Bar[]; isExact: boolean }
  | { kind: 'map'; shapes: Shape[]; frame: Frame }

/** Takes a column's values, other than nulls, in bounded memory. */
export interface Summary {
  add(value: unknown): void
  finish(): { facts: Fact[]; chart?: Chart }
}
