import type { GeometryInfo } from 'marquetry'
import { iterateColumns, type Row } from 'marquetry/rows'
import { findColumns } from '../../model/columns'
import { type Field, findChain, isGeoJson, rowKeys } from '../../model/fields'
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
  id: number,
  { signal, report }: Job<number>,
): Promise<Profile> {
  const chain = findChain(table.schema, id)
  const field = chain.at(-1) as Field
  const { column, keys } = locate(chain, table.schema)
  const [rootKey, ...innerKeys] = keys as [string, ...string[]]
  const measured = measure(field)
  let summary = measured
  const batches = iterateColumns<Record<string, Iterable<unknown>>>(table.data, {
    ...table.select(filter).all(),
    ...ROW_FORMS,
    ...(measured && { timestamp: 'bigint' }),
    columns: [column],
    batchSize: BATCH_ROWS,
    signal,
  })
  let [rows, nulls] = [0, 0]
  for await (const { columns, numRows } of batches) {
    for (let value of columns[rootKey] ?? []) {
      for (const key of innerKeys) value = value === null ? null : (value as Row)[key]
      if (value === null) nulls++
      else {
        summary ??= isGeoJson(value, field)
          ? outline(field.geometry as GeometryInfo)
          : rank(field, binary)
        summary.add(value)
      }
    }
    rows += numRows
    report(rows)
    await giveWay(signal)
  }
  return { rows, nulls, facts: [], ...summary?.finish() }
}

/** The column to read for the last field of a chain, and the keys that lead to it in a row. */
function locate(chain: Field[], schema: Field[]): { column: string; keys: string[] } {
  const [root, field] = [chain[0], chain.at(-1)] as [Field, Field]
  if (field.hasOwnPath) return { column: field.path, keys: chain.map(({ name }) => name) }
  const roots = findColumns(schema, [root.name]).map((index) => schema[index] as Field)
  const keys = chain.map((link, depth) => {
    const siblings = chain[depth - 1]?.children ?? roots
    return rowKeys(siblings)[siblings.indexOf(link)] as string
  })
  return { column: root.name, keys }
}
