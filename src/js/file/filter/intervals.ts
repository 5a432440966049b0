// Sets of a column's values, closed under AND, OR and NOT. src/filter/intervals.rs has an example.

import type { Scalar } from './scalar.js'

export interface IntervalSet {
  kind: 'intervals'
  /** Rising. Going up through the values, membership turns on or off at each. */
  endpoints: Scalar[]
  /** If it is, the values below the first endpoint are members. */
  isNegated: boolean
}

export function intervals(endpoints: Scalar[], isNegated = false): IntervalSet {
  return { kind: 'intervals', endpoints, isNegated }
}

/** The intersection or the union. Halving keeps a long list from taking quadratic time. */
export function combineAll(sets: IntervalSet[], isAnd: boolean): IntervalSet {
  if (sets.length <= 1) return sets[0] ?? intervals([], isAnd)
  const middle = sets.length >> 1
  const [left, right] = [sets.slice(0, middle), sets.slice(middle)]
  return combine(combineAll(left, isAnd), combineAll(right, isAnd), isAnd ? 2 : 1)
}

/** The values that at least `least` of the two sets have. */
function combine(left: IntervalSet, right: IntervalSet, least: number): IntervalSet {
  let [inLeft, inRight] = [Number(left.isNegated), Number(right.isNegated)]
  let isMember = inLeft + inRight >= least
  const set = intervals([], isMember)
  for (let leftAt = 0, rightAt = 0; ; ) {
    const a = left.endpoints[leftAt]
    const b = right.endpoints[rightAt]
    const takesLeft = a !== undefined && (b === undefined || a <= b)
    const takesRight = b !== undefined && (!takesLeft || a === b)
    if (!takesLeft && !takesRight) return set
    leftAt += Number(takesLeft)
    rightAt += Number(takesRight)
    inLeft ^= Number(takesLeft)
    inRight ^= Number(takesRight)
    if (inLeft + inRight >= least === isMember) continue
    isMember = !isMember
    set.endpoints.push((takesLeft ? a : b) as Scalar)
  }
}
