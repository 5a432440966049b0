import { checkOptions, expect } from './check.js'
import type { Limits } from './types.js'

export type ResolvedLimits = Record<keyof Limits, number>

const MIB = 2 ** 20
const DEFAULTS: ResolvedLimits = {
  footerBytes: 256 * MIB,
  pageBytes: 512 * MIB,
  outputBytes: 2048 * MIB,
  depth: 100,
}

const cap = expect(
  'a whole number, 1 or more, or Infinity',
  (value) =>
    value === Number.POSITIVE_INFINITY || (Number.isInteger(value) && (value as number) > 0),
)
const RULES = { footerBytes: cap, pageBytes: cap, outputBytes: cap, depth: cap }

export function resolveLimits(given: unknown): ResolvedLimits {
  return { ...DEFAULTS, ...checkOptions<Partial<ResolvedLimits>>(given, RULES, 'limits') }
}
