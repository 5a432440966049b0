import { expect, flag, type Rule, type Rules, rejectValue } from '../base/check.js'
import { classOf } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import type { CountOptions, OpenOptions, ReadOptions } from '../base/types.js'
import { AS_NUMBERS } from '../engine/batch.js'

const callback = expect('a function', (value) => typeof value === 'function')
const object = expect('an object', (value) => typeof value === 'object' && value !== null)
const signal = expect('an AbortSignal', (value) => {
  const candidate = value as Partial<AbortSignal> | null
  return typeof candidate?.aborted === 'boolean' && typeof candidate.addEventListener === 'function'
})

export function atLeast(least: number): Rule {
  return expect(
    `a whole number, ${least} or more`,
    (value) => Number.isSafeInteger(value) && (value as number) >= least,
  )
}

export function oneOf(...choices: string[]): Rule {
  return expect(`one of "${choices.join('", "')}"`, (value) => choices.includes(value as string))
}

function checkNames(value: unknown, name: string, expected = 'an array of column names'): void {
  if (!Array.isArray(value)) rejectValue(name, expected, value)
  const wrong = value.findIndex((item) => typeof item !== 'string')
  if (wrong >= 0) rejectValue(`${name}[${wrong}]`, 'a column name', value[wrong])
}

export const COUNT_RULES: Rules<CountOptions> = {
  filter: expect('an object', (value) => classOf(value) === 'Object'),
  rowGroups: expect('an array of indexes', Array.isArray),
  take: expect(
    'an array or a typed array of row numbers',
    (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value),
  ),
  // Its keys are checked with their columns.
  orderBy: expect(
    "a column's name, an object like { column: 'fare', descending: true }, or an array of these",
    (value) => /^(String|Object|Array)$/.test(classOf(value)),
  ),
  rowNumber: expect(
    "a name for the column, such as 'row'",
    (value) => typeof value === 'string' && value !== '',
  ),
  pruning: flag,
  signal,
  onProgress: callback,
}

export const READ_RULES: Rules<ReadOptions> = {
  columns: checkNames,
  ...COUNT_RULES,
  offset: atLeast(0),
  limit(value, name) {
    if (value !== Number.POSITIVE_INFINITY) atLeast(0)(value, name)
  },
  batchSize: atLeast(1),
  reuseBuffers: flag,
  dictionary(value, name) {
    if (typeof value !== 'boolean')
      checkNames(value, name, 'true, false or an array of column names')
  },
  decimal: oneOf('decimal', 'float64', 'string'),
  int64: oneOf('int64', 'float64'),
  int96: oneOf('ms', 'us', 'ns'),
  binaryAsString: flag,
  invalidUtf8: oneOf('error', 'replace'),
  geometry: expect(
    '"wkb", "geoarrow", or a GeoArrow type such as "point" or "multipolygon z"',
    (value) =>
      value === AS_NUMBERS ||
      (typeof value === 'string' &&
        /^(wkb|geoarrow|(multi)?(point|linestring|polygon)( zm?| m)?)$/.test(value)),
  ),
  verifyChecksums: flag,
}

export const OPEN_RULES: Rules<OpenOptions> = {
  fetch: callback,
  requestInit: object,
  byteLength: atLeast(0),
  retries: atLeast(0),
  timeout: expect(
    'a number above 0, or Infinity',
    (value) => typeof value === 'number' && value > 0,
  ),
  checkVersion: flag,
  concurrency: atLeast(1),
  limits: object,
  // Checked where it is used, in words that show no value.
  decryption() {},
  signal,
  onProgress: callback,
}

const MOST_WORKERS = 64

export const WORKERS_RULE: Rule = /* @__PURE__ */ expect(
  `a whole number from 1 to ${MOST_WORKERS}`,
  (value) => Number.isInteger(value) && (value as number) >= 1 && (value as number) <= MOST_WORKERS,
)

export const OPEN_AND_READ_RULES: Rules<OpenOptions & ReadOptions> = {
  ...READ_RULES,
  ...OPEN_RULES,
}

export const SYNC_RULES: Rules<ReadOptions & Pick<OpenOptions, 'limits' | 'decryption'>> = {
  ...READ_RULES,
  decryption() {
    throw new ParquetError(
      'INVALID_OPTION',
      'readParquetSync() cannot wait for decryption. Use readParquet().',
    )
  },
  limits: object,
}
