import * as marquetry from '../readers/marquetry.js'
import type { Cell } from '../results.js'
import { compareCells } from './ratios.js'
import { STREAMED } from './read.js'
import { casesOf, type Suite } from './suite.js'

const SMALL = 8192
const LARGE = 65_536
const TWINS = ['1k', '100k'].flatMap((size) => [`dict-${size}-required`, `dict-${size}-optional`])

const modeOf = (batchSize: number) => `batch-${batchSize}`

function ours(workload: string, batchSize: number): Cell {
  return { mode: modeOf(batchSize), workload, reader: 'marquetry' }
}

export const dense: Suite = {
  name: 'dense',
  title: 'The dense path',
  method:
    '`batches()` with `dictionary: true`. A required column and its optional twin hold the same ' +
    'values. parquet-wasm cannot keep a dictionary, and gives strings.',
  unit: 'ns per row',
  // A read takes a few milliseconds, and a difference of 5% has to show.
  jointRounds: 301,
  cases: [
    ...[SMALL, LARGE].flatMap((batchSize) =>
      casesOf(modeOf(batchSize), TWINS, {
        marquetry: marquetry.streamed('marquetry', { dictionary: true, batchSize }),
      }),
    ),
    ...casesOf(modeOf(LARGE), ['dict-1k-optional'], { 'parquet-wasm': STREAMED['parquet-wasm'] }),
  ],
  targets: (results) => [
    ...['1k', '100k'].flatMap((size) =>
      [SMALL, LARGE].flatMap((rows) =>
        compareCells(
          results,
          ours(`dict-${size}-optional`, rows),
          ours(`dict-${size}-required`, rows),
          {
            label: `Time of optional against required, dict-${size}, ${modeOf(rows)}`,
            atMost: 1.05,
          },
        ),
      ),
    ),
    ...['dict-100k-required', 'dict-100k-optional'].flatMap((workload) =>
      compareCells(results, ours(workload, SMALL), ours(workload, LARGE), {
        label: `Time of small batches against large, ${workload}`,
        atMost: 1.3,
      }),
    ),
    ...compareCells(
      results,
      { ...ours('dict-1k-optional', LARGE), reader: 'parquet-wasm' },
      ours('dict-1k-optional', LARGE),
      { label: "Speed against parquet-wasm's stream, dict-1k-optional", atLeast: 10 },
    ),
  ],
}
