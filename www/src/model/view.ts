export const OPERATORS = {
  eq: '=',
  ne: '≠',
  lt: '<',
  lte: '≤',
  gt: '>',
  gte: '≥',
  range: 'is from, up to',
  in: 'is one of',
  contains: 'contains',
  bbox: 'meets the box',
  null: 'is null',
  notNull: 'is not null',
}

export type Operator = keyof typeof OPERATORS

/** The value stays as it was typed, so that no digit is lost in the address bar. */
export type Condition = [column: string, operator: Operator, value: string]

export type Sort = [column: string, direction: 'asc' | 'desc']

/** A top-level name, or the first and the last of a run of neighbours. */
export type Run = string | [first: string, last: string]

export interface View {
  /** Top-level names, in the order to show them; all columns if undefined. */
  columns: string[] | undefined
  hide: Run[]
  conditions: Condition[]
  match: 'all' | 'any'
  /** Conditions that must hold whatever `match` is. */
  also: Condition[]
  search: string
  sort: Sort[]
  binary: 'hex' | 'text'
}

export const WHOLE_FILE: View = {
  columns: undefined,
  hide: [],
  conditions: [],
  match: 'all',
  also: [],
  search: '',
  sort: [],
  binary: 'hex',
}

export function takesValue(operator: Operator): boolean {
  return operator !== 'null' && operator !== 'notNull'
}

/** Keeps those of the view's rows that meet the condition. */
export function narrow(view: View, condition: Condition): View {
  const list = view.match === 'all' ? 'conditions' : 'also'
  const isThere = view[list].some((other) => String(other) === String(condition))
  return isThere ? view : { ...view, [list]: [...view[list], condition] }
}

/** Ascending, then descending, then not at all. The other keys stay only if `isAdded`. */
export function cycleSort(sort: Sort[], column: string, isAdded: boolean): Sort[] {
  const keys = isAdded ? sort : sort.filter(([name]) => name === column)
  const at = keys.findIndex(([name]) => name === column)
  if (at < 0) return [...keys, [column, 'asc']]
  return keys[at]?.[1] === 'asc' ? keys.with(at, [column, 'desc']) : keys.toSpliced(at, 1)
}
