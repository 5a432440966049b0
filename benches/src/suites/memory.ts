import { STREAMED, WHOLE } from './read.js'
import { casesOf, type Suite } from './suite.js'

const WORKLOADS = ['dict-1k-optional', 'trips-pyarrow-snappy', 'text-snappy', 'nested-snappy']

export const memory: Suite = {
  name: 'memory',
  title: 'Peak memory',
  method:
    'How far loading the library and reading once raise the resident memory of a new process or ' +
    "page that already holds the file's bytes. Garbage that is not yet collected counts.",
  unit: 'MB',
  cases: [
    ...casesOf('streamed', WORKLOADS, STREAMED, 'memory'),
    ...casesOf('whole', WORKLOADS, WHOLE, 'memory'),
  ].filter(({ reader }) => reader !== 'scalar'),
}
