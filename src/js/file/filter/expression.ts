// A filter as a tree, and its normal form: every NOT is pushed down into a test or an `$any`, and
// the interval tests of one column under one AND or OR become one.

import type { Column } from '../footer/columns.js'
import { combineAll, type IntervalSet } from './intervals.js'
import type { Scalar } from './scalar.js'

/** What a test asks of a value that is not null. src/filter/predicate.rs has the other side. */
export type Predicate =
  | IntervalSet
  | ({ isNegated?: boolean } & (
      | { kind: 'list'; length: number; valueAt(index: number): Scalar | undefined }
      | { kind: 'contains'; bytes: string }
      | { kind: 'pattern'; pattern: RegExp }
      | { kind: 'box'; box: number[] }
    ))

export interface Test<Asked = Predicate> {
  kind: 'test'
  column: Column
  predicate: Asked
  /** Unset for a comparison, which for a null is neither true nor false, as in SQL. */
  matchesNull?: boolean
}

export type Expression =
  | Test
  | { kind: 'and' | 'or'; operands: Expression[] }
  | { kind: 'any'; column: Column; element: Expression }
  | { kind: 'not'; operand: Expression }

export type Normalized =
  | Test
  | { kind: 'and' | 'or'; operands: Normalized[] }
  | { kind: 'any'; column: Column; element: Normalized; isNegated: boolean }

export function normalize(expression: Expression, isNegated = false): Normalized {
  switch (expression.kind) {
    case 'test':
      return isNegated ? negate(expression) : expression
    case 'any':
      return { ...expression, element: normalize(expression.element), isNegated }
    case 'not':
      return normalize(expression.operand, !isNegated)
    default: {
      const operands = expression.operands.map((operand) => normalize(operand, isNegated))
      return join(operands, (expression.kind === 'and') !== isNegated)
    }
  }
}

function negate(test: Test): Test {
  const predicate = { ...test.predicate, isNegated: !test.predicate.isNegated }
  return { ...test, predicate, matchesNull: test.matchesNull === false }
}

function join(parts: Normalized[], isAnd: boolean): Normalized {
  const kind = isAnd ? 'and' : 'or'
  const operands: Normalized[] = []
  const byColumn = new Map<Column, Test<IntervalSet>[]>()
  for (const part of parts.flatMap((part) => (part.kind === kind ? part.operands : [part]))) {
    if (!hasIntervals(part)) operands.push(part)
    else if (!byColumn.get(part.column)?.push(part)) byColumn.set(part.column, [part])
  }
  for (const [column, tests] of byColumn) {
    const sets = tests.map(({ predicate }) => predicate)
    const matchesNull = tests[isAnd ? 'every' : 'some']((test) => test.matchesNull)
    operands.push({ kind: 'test', column, predicate: combineAll(sets, isAnd), matchesNull })
  }
  return operands.length === 1 ? (operands[0] as Normalized) : { kind, operands }
}

function hasIntervals(part: Normalized): part is Test<IntervalSet> {
  return part.kind === 'test' && part.predicate.kind === 'intervals'
}
