import * as arrowRs from '../readers/arrow-rs.js'
import * as floor from '../readers/floor.js'
import * as hyparquet from '../readers/hyparquet.js'
import * as marquetry from '../readers/marquetry.js'
import type { Reader } from '../readers/names.js'
import * as parquetWasm from '../readers/parquet-wasm.js'
import type { Runtime } from '../results.js'
import { DATA_WORKLOADS, READ_WORKLOADS } from '../workloads.js'
import { compareWithPeer, type Goals } from './ratios.js'
import { casesOf, forBuilds, type Suite } from './suite.js'

/** The readers that run in JavaScript. Other suites share these tasks, and so their checks. */
export const STREAMED = {
  ...forBuilds((build) => marquetry.streamed(build)),
  'parquet-wasm': parquetWasm.streamed,
  hyparquet: hyparquet.streamed,
  'arrow-rs': arrowRs.streamed,
}

export const WHOLE = {
  marquetry: marquetry.whole('marquetry'),
  baseline: marquetry.whole('baseline'),
  'parquet-wasm': parquetWasm.whole,
  hyparquet: hyparquet.whole,
  'arrow-rs': arrowRs.whole,
}

export const MODES = ['reused', 'streamed', 'whole', 'cold', 'columns']
const PEERS: Reader[] = [
  'parquet-wasm',
  'parquet-wasm-ffi',
  'hyparquet',
  'arrow-rs',
  'baseline',
  'scalar',
]

/** By mode and peer. */
const GOALS: Record<Runtime, Record<string, Goals>> = {
  chromium: {
    'reused parquet-wasm': { mean: 6.5, worst: 2.5 },
    'cold parquet-wasm': { mean: 3, worst: 1.8 },
    'columns hyparquet': { mean: 3.5, worst: 1.2 },
  },
  node: { 'streamed parquet-wasm': { mean: 4, worst: 2 } },
}

export const read: Suite = {
  name: 'read',
  title: 'Reading a file',
  method:
    'From bytes in memory. Streamed drops each batch of 65,536 rows, and reused does so with ' +
    '`reuseBuffers`. Whole gives one result, cold loads the library and reads whole in a new ' +
    'process or page, and columns gives arrays of JavaScript values. docs/performance.md says how ' +
    'each peer is called.',
  unit: 'ms',
  cases: [
    ...casesOf('reused', DATA_WORKLOADS, {
      marquetry: marquetry.streamed('marquetry', { reuseBuffers: true }),
      'parquet-wasm': parquetWasm.streamed,
      'parquet-wasm-ffi': parquetWasm.ffi,
    }),
    ...casesOf('streamed', READ_WORKLOADS, {
      ...STREAMED,
      pyarrow: 'pyarrow-streamed',
      floor: floor.streamed,
    }),
    ...casesOf('whole', READ_WORKLOADS, {
      ...WHOLE,
      pyarrow: 'pyarrow-whole',
      polars: 'polars-whole',
      floor: floor.whole,
    }),
    ...casesOf('cold', READ_WORKLOADS, WHOLE, { measure: 'cold' }),
    ...casesOf(
      'columns',
      DATA_WORKLOADS,
      { marquetry: marquetry.columns, hyparquet: hyparquet.columns },
      { oracle: 'pyarrow-milliseconds' },
    ),
  ],
  targets: (results, runtime) =>
    MODES.flatMap((mode) =>
      PEERS.flatMap((peer) =>
        compareWithPeer(results, peer, mode, GOALS[runtime][`${mode} ${peer}`]),
      ),
    ),
}
