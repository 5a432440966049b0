import { TRIPS } from '../workloads.js'
import { compareCells, ours } from './ratios.js'
import { casesOf, type Suite } from './suite.js'

const cell = ours('csv', TRIPS)

export const csv: Suite = {
  name: 'csv',
  title: 'Converting to CSV',
  method:
    'From file to file, in processor time. `marquetry convert` is a new process, with its start ' +
    "and all its threads. DuckDB's `COPY` is native, on one thread, and already loaded.",
  unit: 'ms',
  leastRounds: 5,
  cases: casesOf('csv', [TRIPS], { marquetry: 'marquetry-csv', duckdb: 'duckdb-csv' }),
  targets: (results) =>
    compareCells(
      results,
      cell,
      { ...cell, reader: 'duckdb' },
      { label: `Processor time of CSV against native DuckDB, ${TRIPS}`, atMost: 1.5 },
    ),
}
