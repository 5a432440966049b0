import { checkOptions, expect, type Rules } from '../base/check.js'
import { resolveLimits } from '../base/limits.js'
import type { Limits, OpenOptions, ReadOptions } from '../base/types.js'
import { OPEN_RULES, READ_RULES } from '../file/options.js'

/** With a file that is already open, the only `OpenOptions` are `signal` and two of the `limits`. */
export interface RowOptions extends ReadOptions, OpenOptions {
  /**
   * `'bigint'` gives timestamps and dates exactly, as counts of the column's unit since 1970.
   * Default: `'date'`, which rounds down to the millisecond.
   */
  timestamp?: 'date' | 'bigint' | undefined
}

const timestamp = expect(
  'one of "date", "bigint"',
  (value) => value === 'date' || value === 'bigint',
)
const SOURCE_RULES: Rules<RowOptions> = { ...READ_RULES, ...OPEN_RULES, timestamp }

const tooLate = expect('given to openParquet(), since the file is already open', () => false)
const accept = (): void => {}
const FILE_LIMIT_RULES: Rules<Limits> = {
  footerBytes: tooLate,
  pageBytes: tooLate,
  outputBytes: accept,
  depth: accept,
}
const FILE_RULES: Rules<RowOptions> = {
  ...SOURCE_RULES,
  fetch: tooLate,
  requestInit: tooLate,
  byteLength: tooLate,
  retries: tooLate,
  timeout: tooLate,
  checkVersion: tooLate,
  concurrency: tooLate,
  limits: (value) => checkOptions(value, FILE_LIMIT_RULES, 'limits'),
}

export function checkRowOptions(given: unknown, isFileOpen: boolean): RowOptions {
  const options = checkOptions(given, isFileOpen ? FILE_RULES : SOURCE_RULES)
  // The defaults stay out, since that of `outputBytes` differs for rows.
  resolveLimits(options.limits)
  return { ...options, limits: { ...options.limits } }
}

export function pickOpenOptions(options: RowOptions): OpenOptions {
  return pick(options, OPEN_RULES)
}

export function pickReadOptions(options: RowOptions): ReadOptions {
  return pick(options, READ_RULES)
}

function pick<Options>(options: RowOptions, rules: Rules<Options>): Options {
  const entries = Object.entries(options).filter(([name]) => Object.hasOwn(rules, name))
  return Object.fromEntries(entries) as Options
}
