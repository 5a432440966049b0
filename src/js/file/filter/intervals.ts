// Sets of a column's values, closed under AND, OR and NOT. src/filter/intervals.rs has an example.

import type { Work } from '../../base/clock.js'
import { fits64Bits, type Scalar, successor } from './scalar.js'

export interface IntervalSet {
  kind: 'intervals'
  /** Rising. Going up through the values, membership turns on or off at each. */
  endpoints: Scalar[]
  /** Whether the values below the first endpoint are members. */
  hasLowest: boolean
}

/** Work on this many endpoints takes a few milliseconds. */
export const PIECE_LENGTH = 16_384

export function intervals(endpoints: Scalar[], hasLowest = false): IntervalSet {
  return { kind: 'intervals', endpoints, hasLowest }
}

export function ofValues(values: Scalar[]): IntervalSet {
  const sorted = values.every(fits64Bits)
    ? BigInt64Array.from(values as bigint[]).sort()
    : values.sort((a, b) => (a < b ? -1 : 1))
  const endpoints: Scalar[] = []
  for (const value of sorted) {
    const last = endpoints.length - 1
    if (last >= 0 && value <= (endpoints[last] as Scalar)) endpoints[last] = successor(value)
    else endpoints.push(value, successor(value))
  }
  return intervals(endpoints)
}

/** The intersection or the union. Halving keeps a long list from taking quadratic time. */
export function* combineAll(sets: IntervalSet[], isAnd: boolean): Work<IntervalSet> {
  if (sets.length <= 1) return sets[0] ?? intervals([], isAnd)
  const middle = sets.length >> 1
  const left = yield* combineAll(sets.slice(0, middle), isAnd)
  const right = yield* combineAll(sets.slice(middle), isAnd)
  if (left.endpoints.length + right.endpoints.length >= PIECE_LENGTH) yield
  return combine(left, right, isAnd ? 2 : 1)
}

/** The values that at least `least` of the two sets have. */
function combine(left: IntervalSet, right: IntervalSet, least: number): IntervalSet {
  let [inLeft, inRight] = [Number(left.hasLowest), Number(right.hasLowest)]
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
