import { iterateColumns, type Row } from 'marquetry/rows'
import { type Field, isGeoJson, listChains } from '../../model/fields'
import type { Query } from '../../query/query'
import { ROW_FORMS } from '../../values/format'
import { giveWay, type Job } from '../job'
import type { Table } from '../table'
import { measure } from './measure'
import { outline } from './outline'
import { rank } from './rank'
import type { Summary } from './summary'

export interface Profile extends ReturnType<Summary['finish']> {
  rows: number
  nulls: number
}

const BATCH_ROWS = 8192

/** Progress is in rows. */
export async function profileColumn(
  table: Table,
  { filter, binary }: Query,
  path: string,
  { signal, report }: Job<number>,
): Promise<Profile> {
  const [root, ...inner] = listChains(table.schema).get(path) as [Field, ...Field[]]
  const field = inner.at(-1) ?? root
  const measured = measure(field)
  let summary = measured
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
      else {
        summary ??= isGeoJson(value, field) ? outline() : rank(field, binary)
        summary.add(value)
      }
    }
    rows += numRows
    report(rows)
    await giveWay(signal)
  }
  return { rows, nulls, facts: [], ...summary?.finish() }
}
