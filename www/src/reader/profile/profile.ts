import { iterateColumns, type Row } from 'marquetry/rows'
import { type Field, listChains } from '../../model/fields'
import type { Query } from '../../query/query'
import { ROW_FORMS } from '../../values/format'
import { giveWay, type Job } from '../job'
import type { Table } from '../table'
import { measure } from './measure'
import { rank } from './rank'

export type Profile = Awaited<ReturnType<typeof profileColumn>>

const BATCH_ROWS = 8192

/** Progress is in rows. */
export async function profileColumn(
  table: Table,
  { filter, binary }: Query,
  path: string,
  { signal, report }: Job<number>,
) {
  const [root, ...inner] = listChains(table.schema).get(path) as [Field, ...Field[]]
  const field = inner.at(-1) ?? root
  const measured = measure(field)
  const summary = measured ?? rank(field, binary)
  const batches = iterateColumns<Record<string, Iterable<unknown>>>(table.data, {
    ...table.select(filter).all(),
    ...ROW_FORMS,
    ...(measured && { timestamp: 'bigint' }),
    columns: [path],
    batchSize: BATCH_ROWS,
    signal,
  })
  let [rows, nulls] = [0, 0]
  for await (const { columns, numRows } of batches) {
    for (let value of columns[root.name] ?? []) {
      for (const { name } of inner) value = value === null ? null : (value as Row)[name]
      if (value === null) nulls++
      else summary.add(value)
    }
    rows += numRows
    report(rows)
    await giveWay(signal)
  }
  return { rows, nulls, ...summary.finish() }
}
