export const OPERATORS = {
  eq: '=',
  ne: '≠',
  lt: '<',
  lte: '≤',
  gt: '>',
  gte: '≥',
  in: 'is one of',
  null: 'is null',
  notNull: 'is not null',
}

export type Operator = keyof typeof OPERATORS

/** The value stays as it was typed, so that no digit is lost in the address bar. */
export type Condition = [column: string, operator: Operator, value: string]

export interface View {
  /** Top-level names; all columns if undefined. */
  columns: string[] | undefined
  conditions: Condition[]
  match: 'all' | 'any'
}

export const WHOLE_FILE: View = { columns: undefined, conditions: [], match: 'all' }

export function takesValue(operator: Operator): boolean {
  return operator !== 'null' && operator !== 'notNull'
}
