import * as hyparquet from '../readers/hyparquet.js'
import * as marquetry from '../readers/marquetry.js'
import type { NativeTask } from '../task.js'
import { LINEITEM, TRIPS } from '../workloads.js'
import { compareCells, ours } from './ratios.js'
import { STREAMED } from './read.js'
import { casesOf, type Suite } from './suite.js'

const column = 'l_extendedprice'
const limit = 100

function topQuery(ties: 'ASC' | 'DESC'): NativeTask {
  return `SELECT * FROM $file ORDER BY ${column} DESC, file_row_number ${ties} LIMIT ${limit}`
}

export const TOP = {
  task: marquetry.whole('marquetry', { orderBy: { column, descending: true }, limit }),
  oracle: topQuery('ASC'),
}

const sorted = marquetry.whole('marquetry', { orderBy: 'fare' })
const SORTED = { oracle: 'pyarrow-sorted' } as const

/** n log n, from a million rows to ten million. */
const MOST_GROWTH = 11.7

export const sort: Suite = {
  name: 'sort',
  title: 'Sorting',
  method:
    "The top 100 rows by `l_extendedprice` have all columns; hyparquet's `parquetQuery` only " +
    'sorts upwards, and gives its last 100. A full sort is by `fare`, to Arrow. DuckDB is native, ' +
    'on one thread, and need not keep the order of equal keys.',
  unit: 'ms',
  jointRounds: 11,
  cases: [
    ...casesOf('streamed', [LINEITEM], { marquetry: STREAMED.marquetry }),
    ...casesOf('top-100', [LINEITEM], { marquetry: TOP.task }, { oracle: TOP.oracle }),
    ...casesOf(
      'top-100',
      [LINEITEM],
      { hyparquet: hyparquet.top(column, limit) },
      { oracle: topQuery('DESC') },
    ),
    ...casesOf('sorted', [TRIPS], { marquetry: sorted, duckdb: 'duckdb-sorted' }, SORTED),
    ...casesOf('sorted', ['fares', 'fares-tenfold'], { marquetry: sorted }, SORTED),
  ],
  targets(results) {
    const [top, full] = [ours('top-100', LINEITEM), ours('sorted', TRIPS)]
    return [
      ...compareCells(results, top, ours('streamed', LINEITEM), {
        label: `Time of the top 100 against streaming, ${LINEITEM}`,
        atMost: 1,
      }),
      ...compareCells(results, { ...top, reader: 'hyparquet' }, top, {
        label: `Speed of the top 100 against hyparquet, ${LINEITEM}`,
        atLeast: 10,
      }),
      ...compareCells(
        results,
        full,
        { ...full, reader: 'duckdb' },
        { label: `Time of a full sort against native DuckDB, ${TRIPS}`, atMost: 3 },
      ),
      ...compareCells(results, ours('sorted', 'fares-tenfold'), ours('sorted', 'fares'), {
        label: 'Time of a full sort at ten times the rows, fares',
        atMost: MOST_GROWTH,
      }),
    ]
  },
}
