import * as arrowRs from '../readers/arrow-rs.js'
import * as floor from '../readers/floor.js'
import * as hyparquet from '../readers/hyparquet.js'
import * as marquetry from '../readers/marquetry.js'
import * as parquetWasm from '../readers/parquet-wasm.js'
import { WORKLOADS } from '../workloads.js'
import { compareWithPeer } from './ratios.js'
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

const MODES = ['streamed', 'whole', 'cold']

export const read: Suite = {
  name: 'read',
  title: 'Reading a file',
  method:
    'From bytes in memory. Streamed drops each batch of 65,536 rows, whole gives one result, and ' +
    'cold loads the library and reads whole in a new process or page. hyparquet gives arrays of ' +
    'values and the native readers their own tables; the others give Arrow IPC. parquet-wasm ' +
    'streams from a Blob, and keeps the large string type of a file from Polars. This build of ' +
    'arrow-rs has no Zstandard. The floor only decompresses the pages and copies as many bytes ' +
    'as the output has.',
  unit: 'ms',
  cases: [
    ...casesOf('streamed', WORKLOADS, {
      ...STREAMED,
      pyarrow: 'pyarrow-streamed',
      floor: floor.streamed,
    }),
    ...casesOf('whole', WORKLOADS, {
      ...WHOLE,
      pyarrow: 'pyarrow-whole',
      polars: 'polars-whole',
      floor: floor.whole,
    }),
    ...casesOf('cold', WORKLOADS, WHOLE, 'cold'),
  ],
  targets: (results, runtime) => [
    ...(runtime === 'node'
      ? [
          ...compareWithPeer(results, 'parquet-wasm', 'streamed', { mean: 3, worst: 1.4 }),
          ...compareWithPeer(results, 'parquet-wasm', 'whole', { mean: 1.6, worst: 1.2 }),
          ...compareWithPeer(results, 'parquet-wasm', 'cold', { mean: 3, worst: 1.5 }),
          ...compareWithPeer(results, 'arrow-rs', 'streamed', { mean: 2, worst: 1.1 }),
        ]
      : [
          ...MODES.flatMap((mode) => compareWithPeer(results, 'parquet-wasm', mode, { worst: 1 })),
          ...compareWithPeer(results, 'arrow-rs', 'streamed'),
        ]),
    ...MODES.flatMap((mode) => compareWithPeer(results, 'hyparquet', mode, { worst: 1 })),
    ...MODES.flatMap((mode) => compareWithPeer(results, 'baseline', mode)),
    ...compareWithPeer(results, 'scalar', 'streamed'),
  ],
}
