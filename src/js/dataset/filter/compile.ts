// A dataset's filter is parsed once, against its own schema. What is known of each file then decides
// some of the tests, and leaves a residual.

import type { Work } from '../../base/clock.js'
import type { Filter } from '../../base/types.js'
import { type Normalized, normalize, type Predicate } from '../../file/filter/expression.js'
import { intervals } from '../../file/filter/intervals.js'
import { parseFilter } from '../../file/filter/parse.js'
import { type Scalar, successor } from '../../file/filter/scalar.js'
import type { Schema } from '../schema/fields.js'
import { STEPS_PER_PAUSE, sortIndices } from '../work.js'

/** `true` if every row matches, and `false` if none does. */
export type Residual = Normalized | boolean
/** A test or an `$any`. */
export type Condition = Extract<Normalized, { column: unknown }>

/** It has no predicate of the kind `list`. */
export function* compileFilter(filter: Filter | undefined, schema: Schema): Work<Residual> {
  if (!filter) return true
  const expression = yield* sortLists(normalize(parseFilter(filter, schema, ['filter'])))
  return reduce(expression, (condition) => condition)
}

/** Puts what `decide` gives in the place of each condition, and drops what no longer matters. */
export function reduce(residual: Residual, decide: (condition: Condition) => Residual): Residual {
  if (typeof residual === 'boolean') return residual
  if ('column' in residual) return decide(residual)
  const operands: Residual[] = []
  for (const operand of residual.operands) {
    operands.push(reduce(operand, decide))
    if (operands.at(-1) === (residual.kind === 'or')) break
  }
  return combine(residual.kind, operands)
}

export function combine(kind: 'and' | 'or', parts: Residual[]): Residual {
  const settling = kind === 'or'
  if (parts.includes(settling)) return settling
  const operands = parts.flatMap((part) => {
    if (typeof part === 'boolean') return []
    return part.kind === kind ? part.operands : [part]
  })
  return operands.length > 1 ? { kind, operands } : (operands[0] ?? !settling)
}

export function toExpression(residual: Residual): Normalized {
  return typeof residual === 'boolean' ? { kind: residual ? 'and' : 'or', operands: [] } : residual
}

/** Once here, in place of once in each file's scan, and so that a search can judge a file. */
function* sortLists(expression: Normalized): Work<Normalized> {
  if (expression.kind === 'any')
    return { ...expression, element: yield* sortLists(expression.element) }
  if (expression.kind === 'test')
    return { ...expression, predicate: yield* sortList(expression.predicate) }
  const operands: Normalized[] = []
  for (const operand of expression.operands) operands.push(yield* sortLists(operand))
  return { ...expression, operands }
}

function* sortList(predicate: Predicate): Work<Predicate> {
  if (predicate.kind !== 'list') return predicate
  const values: Scalar[] = []
  for (let at = 0; at < predicate.length; at++) {
    const value = predicate.valueAt(at)
    if (value !== undefined) values.push(value)
    if (at % STEPS_PER_PAUSE === 0) yield
  }
  const valueAt = (at: number): Scalar => values[at] as Scalar
  const order = yield* sortIndices(values.length, (left, right) =>
    Number(valueAt(left) > valueAt(right)),
  )
  const endpoints: Scalar[] = []
  for (const [step, at] of order.entries()) {
    const value = valueAt(at)
    const end = endpoints.at(-1)
    if (end === value) endpoints[endpoints.length - 1] = successor(value)
    else if (end === undefined || end < value) endpoints.push(value, successor(value))
    if (step % STEPS_PER_PAUSE === 0) yield
  }
  return intervals(endpoints, predicate.isNegated)
}
