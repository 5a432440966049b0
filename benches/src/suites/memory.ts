import { LINEITEM, LINEITEM_TENFOLD } from '../workloads.js'
import { compareCells, ours } from './ratios.js'
import { STREAMED, WHOLE } from './read.js'
import { TOP } from './sort.js'
import { casesOf, type Suite } from './suite.js'

const WORKLOADS = ['dict-1k-optional', 'trips-pyarrow-snappy', 'text-snappy', 'nested-snappy']
const measure = 'memory'

/** Flat, but for the footer and for garbage. */
const MOST_GROWTH = 1.5

export const memory: Suite = {
  name: 'memory',
  title: 'Peak memory',
  method:
    'How far loading the library and reading once raise the resident memory of a new process or ' +
    "page that already holds the file's bytes. Garbage that is not yet collected counts.",
  unit: 'MB',
  cases: [
    ...casesOf('streamed', WORKLOADS, STREAMED, { measure }),
    ...casesOf('whole', WORKLOADS, WHOLE, { measure }),
    ...casesOf(
      'top-100',
      [LINEITEM, LINEITEM_TENFOLD],
      { marquetry: TOP.task },
      { measure, oracle: TOP.oracle },
    ),
  ].filter(({ reader }) => reader !== 'scalar'),
  targets: (results) =>
    compareCells(results, ours('top-100', LINEITEM_TENFOLD), ours('top-100', LINEITEM), {
      label: `Memory of the top 100 at ten times the rows, ${LINEITEM}`,
      atMost: MOST_GROWTH,
    }),
}
