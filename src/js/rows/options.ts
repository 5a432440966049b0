import { checkOptions, expect, type Rules } from '../base/check.js'
import { resolveLimits } from '../base/limits.js'
import type { Limits, OpenOptions, ReadOptions } from '../base/types.js'
import { OPEN_RULES, oneOf, READ_RULES } from '../file/options.js'

/** With a file that is already open, the only `OpenOptions` are `signal` and two of the `limits`. */
export interface RowOptions extends ReadOptions, OpenOptions {
  /**
   * `'json'`: every value survives `JSON.stringify` and `JSON.parse` unchanged. The other options
   * override it.
   */
  values?: 'json' | undefined
  /**
   * Timestamps and dates as a `Date`, rounded down to the millisecond (the default), a count of the
   * column's unit, milliseconds with their fraction, or text with every digit.
   */
  timestamp?: 'date' | 'bigint' | 'number' | 'iso' | undefined
  /** Default: `'map'`. Only `'entries'` keeps repeated keys. */
  map?: 'map' | 'object' | 'entries' | undefined
  /** Default: `'parse'`. `'text'` is as stored, and never an error. */
  json?: 'parse' | 'text' | undefined
  /** With `'typed'`, a list of numbers without a null is a typed array. Default: `'array'`. */
  list?: 'array' | 'typed' | undefined
  /** For a dataset: the name of a column to add, with the path of each row's file. */
  fileName?: string | undefined
}

const SOURCE_RULES: Rules<RowOptions> = {
  ...READ_RULES,
  ...OPEN_RULES,
  fileName: READ_RULES.rowNumber,
  values: oneOf('json'),
  timestamp: oneOf('date', 'bigint', 'number', 'iso'),
  int64: oneOf('int64', 'float64', 'string'),
  map: oneOf('map', 'object', 'entries'),
  json: oneOf('parse', 'text'),
  list: oneOf('array', 'typed'),
}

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
  // The value stays out of the message.
  decryption: (_, name) => tooLate({}, name),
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
  const int64 = options.int64 === 'float64' ? 'float64' : 'int64'
  const { fileName } = options
  return { ...pick(options, READ_RULES), int64, ...(fileName && { fileName }) }
}

function pick<Options>(options: RowOptions, rules: Rules<Options>): Options {
  const entries = Object.entries(options).filter(([name]) => Object.hasOwn(rules, name))
  return Object.fromEntries(entries) as Options
}
