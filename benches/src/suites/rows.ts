import { load } from '../readers/marquetry.js'
import { emitRows, type Rows } from '../readers/objects.js'
import type { Input, Task } from '../task.js'
import { FLIGHTS } from '../workloads.js'
import { compareCells } from './ratios.js'
import { casesOf, type Suite } from './suite.js'

const WORKLOADS = ['trips-pyarrow-snappy', 'trips-polars-zstd', FLIGHTS]
const MODES = { objects: 'date', 'objects-exact': 'bigint' } as const

type Timestamp = (typeof MODES)[keyof typeof MODES]

/** Loads a library, and gives a function that reads the workload. */
type RowReader = (input: Input, timestamp: Timestamp) => Promise<() => Promise<Rows>>

const marquetry: RowReader = async (input, timestamp) => {
  const { readRows } = await import('marquetry/rows')
  return () => readRows(input.bytes, { timestamp })
}

const hyparquet: RowReader = async ({ bytes }, timestamp) => {
  const { parquetReadObjects } = await import('hyparquet')
  const { compressors } = await import('hyparquet-compressors')
  const parsers =
    timestamp === 'bigint' ? { timestampFromMicroseconds: (count: bigint) => count } : {}
  return () => parquetReadObjects({ file: bytes.buffer, compressors, parsers })
}

function reading(reader: RowReader, timestamp: Timestamp): Task {
  return async (input) => {
    const read = await reader(input, timestamp)
    const exact = timestamp === 'date' ? await readMicroseconds(input) : new Map()
    return async (emit) => {
      const rows = await read()
      emitRows(rows, emit, (column) => takeColumn(rows, column, exact.get(column)))
    }
  }
}

/** The timestamp columns, which have no nulls in these workloads. They lie outside the heap. */
async function readMicroseconds(input: Input): Promise<Map<string, ArrayLike<unknown>>> {
  const { tableFromIPC } = await import('@uwdata/flechette')
  const file = await (await load('marquetry', input)).openParquet(input.bytes)
  const columns = file.schema.flatMap(({ name, type }) => (type === 'timestamp[us]' ? [name] : []))
  const table = tableFromIPC(await file.read({ columns }), { useBigIntTimestamp: true })
  file.close()
  return new Map(columns.map((name) => [name, table.getChild(name).toArray()]))
}

/** A check compares microseconds, so a Date counts only if it is the exact value rounded down. */
function takeColumn(rows: Rows, column: string, counts?: ArrayLike<unknown>): unknown[] {
  return rows.map(({ [column]: value }, row) => {
    if (!counts) return value
    const count = counts[row] as bigint
    return value instanceof Date && value.getTime() === Number(count / 1000n) ? count : null
  })
}

export const rows: Suite = {
  name: 'rows',
  title: 'Reading rows as objects',
  method:
    "`readRows` and hyparquet's `parquetReadObjects`, from bytes in memory to one array of plain " +
    'objects. Timestamps are `Date`s, the default of both, or in the exact mode `bigint`s.',
  unit: 'ms',
  // A collection of earlier results can double a round's time.
  leastRounds: 9,
  cases: Object.entries(MODES).flatMap(([mode, timestamp]) =>
    casesOf(mode, WORKLOADS, {
      marquetry: reading(marquetry, timestamp),
      hyparquet: reading(hyparquet, timestamp),
    }),
  ),
  targets: (results) =>
    Object.keys(MODES).flatMap((mode) =>
      WORKLOADS.flatMap((workload) =>
        compareCells(
          results,
          { mode, workload, reader: 'hyparquet' },
          { mode, workload, reader: 'marquetry' },
          { label: `Speed against hyparquet, ${mode}: ${workload}`, atLeast: 2 },
        ),
      ),
    ),
}
