import * as hyparquet from '../readers/hyparquet.js'
import * as marquetry from '../readers/marquetry.js'
import type { Task } from '../task.js'
import { LINEITEM } from '../workloads.js'
import { compareCells, ours } from './ratios.js'
import { STREAMED } from './read.js'
import { type Case, casesOf, type Suite } from './suite.js'

const TEXT = 'text-snappy'
const PERCENTAGES = [0.1, 10, 90]
/** In few of the texts, and in most. */
const NEEDLES = { rare: 'tree', common: 'te' }
/** TPC-H has this many rows of lineitem for each part, and draws the parts evenly. */
const ROWS_PER_PART = 30

const modeOf = (percentage: number) => `keep-${percentage}%`

function shareCases(percentage: number): Case[] {
  const divisor = (ROWS_PER_PART * 100) / percentage
  const filtering =
    (read: (options: { filter: { l_partkey: { $lte: bigint } } }) => Task): Task =>
    (input) => {
      const $lte = BigInt(Math.floor(input.workload.rows / divisor))
      return read({ filter: { l_partkey: { $lte } } })(input)
    }
  // DuckDB runs the subquery as a join, which need not keep the file's order.
  return casesOf(
    modeOf(percentage),
    [LINEITEM],
    {
      marquetry: filtering((options) => marquetry.streamed('marquetry', options)),
      hyparquet: filtering(hyparquet.filtered),
    },
    {
      oracle: `SELECT * FROM $file WHERE l_partkey <= (SELECT count(*) / ${divisor} FROM $file) ORDER BY file_row_number`,
    },
  )
}

export const filter: Suite = {
  name: 'filter',
  title: 'Filtered reads',
  method:
    '`batches()` of all columns. A bound on `l_partkey`, which statistics cannot prune, keeps a ' +
    'share of the rows. hyparquet filters only into row objects, and parquet-wasm not at all.',
  unit: 'ms',
  jointRounds: 15,
  cases: [
    ...casesOf('streamed', [LINEITEM, TEXT], { marquetry: STREAMED.marquetry }),
    ...PERCENTAGES.flatMap(shareCases),
    ...Object.entries(NEEDLES).flatMap(([name, $contains]) =>
      casesOf(
        `contains-${name}`,
        [TEXT],
        { marquetry: marquetry.streamed('marquetry', { filter: { text: { $contains } } }) },
        { oracle: `SELECT * FROM $file WHERE contains(text, '${$contains}')` },
      ),
    ),
  ],
  targets: (results) => [
    ...PERCENTAGES.flatMap((percentage) => {
      const cell = ours(modeOf(percentage), LINEITEM)
      const name = `a filter that keeps ${percentage}%`
      return [
        ...compareCells(results, cell, ours('streamed', LINEITEM), {
          label: `Time of ${name} against streaming, ${LINEITEM}`,
        }),
        ...compareCells(results, { ...cell, reader: 'hyparquet' }, cell, {
          label: `Speed of ${name} against hyparquet, ${LINEITEM}`,
        }),
      ]
    }),
    ...Object.keys(NEEDLES).flatMap((name) =>
      compareCells(results, ours(`contains-${name}`, TEXT), ours('streamed', TEXT), {
        label: `Time of \`$contains\` with a ${name} text against streaming, ${TEXT}`,
        atMost: 1.3,
      }),
    ),
  ],
}
