import { expect, type Rule, type Rules } from '../base/check.js'
import { classOf } from '../base/describe.js'
import { COUNT_RULES, OPEN_RULES, oneOf, READ_RULES, WORKERS_RULE } from '../file/options.js'
import type { DatasetCountOptions, DatasetOptions, DatasetReadOptions } from './types.js'

const refuse = (expected: string): Rule => expect(expected, () => false)

export const DATASET_RULES: Rules<DatasetOptions> = {
  ...OPEN_RULES,
  byteLength: refuse('given for each file, as in { source, byteLength }'),
  schema: oneOf('first', 'union'),
  partitioning: expect(
    `"hive", false or each key's type, as in { year: 'int16' }`,
    (value) => value === 'hive' || value === false || classOf(value) === 'Object',
  ),
  endpoint: expect('an http: or https: address without a query', (value) => {
    try {
      return typeof value === 'string' && /^https?:[^?#]*$/.test(new URL(value).href)
    } catch {
      return false
    }
  }),
  workers: WORKERS_RULE,
}

const ADDED_RULES = {
  fileName: COUNT_RULES.rowNumber,
  rowGroups: refuse('left out, since each file of a dataset has its own. Use take or a filter'),
}

export const DATASET_COUNT_RULES: Rules<DatasetCountOptions> = { ...COUNT_RULES, ...ADDED_RULES }
export const DATASET_READ_RULES: Rules<DatasetReadOptions> = { ...READ_RULES, ...ADDED_RULES }
