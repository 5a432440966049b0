// A filter as a tree, and its normal form: every NOT is pushed down into a test, and the interval
// tests of one column under one AND or OR become one.

import type { Work } from '../../base/clock.js'
import type { Column } from '../footer/columns.js'
import { combineAll, type IntervalSet } from './intervals.js'

/** What a test asks of a value that is not null. src/filter/predicate.rs has the same cases. */
export type Predicate = IntervalSet

export interface Test {
  kind: 'test'
  column: Column
  predicate: Predicate
  /** Unset for a comparison, which for a null is neither true nor false, as in SQL. */
  matchesNull?: boolean
}

export type Expression =
  | Test
  | { kind: 'and' | 'or'; operands: Expression[] }
  | { kind: 'not'; operand: Expression }
  /** A test that can take long to make, so that it is made in turns. */
  | { kind: 'deferred'; work: Work<Test> }

export type Normalized = Test | { kind: 'and' | 'or'; operands: Normalized[] }

export function* normalize(expression: Expression, isNegated = false): Work<Normalized> {
  switch (expression.kind) {
    case 'test':
      return isNegated ? negate(expression) : expression
    case 'deferred':
      return yield* normalize(yield* expression.work, isNegated)
    case 'not':
      return yield* normalize(expression.operand, !isNegated)
    default: {
      const operands: Normalized[] = []
      for (const operand of expression.operands) operands.push(yield* normalize(operand, isNegated))
      return yield* join(operands, (expression.kind === 'and') !== isNegated)
    }
  }
}

function negate(test: Test): Test {
  const predicate = { ...test.predicate, hasLowest: !test.predicate.hasLowest }
  return { ...test, predicate, matchesNull: test.matchesNull === false }
}

function* join(parts: Normalized[], isAnd: boolean): Work<Normalized> {
  const kind = isAnd ? 'and' : 'or'
  const operands: Normalized[] = []
  const byColumn = new Map<Column, Test[]>()
  for (const part of parts.flatMap((part) => (part.kind === kind ? part.operands : [part]))) {
    if (part.kind !== 'test') operands.push(part)
    else if (!byColumn.get(part.column)?.push(part)) byColumn.set(part.column, [part])
  }
  for (const [column, tests] of byColumn) {
    const sets = tests.map(({ predicate }) => predicate)
    const matchesNull = tests[isAnd ? 'every' : 'some']((test) => test.matchesNull)
    operands.push({ kind: 'test', column, predicate: yield* combineAll(sets, isAnd), matchesNull })
  }
  return operands.length === 1 ? (operands[0] as Normalized) : { kind, operands }
}
