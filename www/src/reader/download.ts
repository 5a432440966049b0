import type { SchemaField } from 'marquetry'
import { iterateRows } from 'marquetry/rows'
import { findColumns, isNumeric, rowKeys } from '../model/fields'
import { giveWay, type Job } from './job'
import type { Selection } from './selection'
import { formatValue } from './values'

type Columns = string[] | undefined

/** Each part becomes a Blob at once, which the browser may keep on disk. */
const PART_CHARACTERS = 2 ** 20

/** Progress is in rows. */
export async function writeArrow(
  { file, filter }: Selection,
  columns: Columns,
  { signal, report }: Job<number>,
): Promise<Blob> {
  const parts: Blob[] = []
  const chunks = file.stream({ columns, filter, signal, onProgress: ({ rows }) => report(rows) })
  const reader = chunks.getReader()
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    parts.push(new Blob([next.value]))
    await giveWay(signal)
  }
  return new Blob(parts, { type: 'application/vnd.apache.arrow.stream' })
}

export async function writeCsv(
  { file, filter }: Selection,
  columns: Columns,
  { signal, report }: Job<number>,
): Promise<Blob> {
  const fields = findColumns(file.schema, columns).map((index) => file.schema[index] as SchemaField)
  const keys = rowKeys(fields)
  const parts: Blob[] = []
  let text = `${fields.map(({ name }) => quote(name)).join(',')}\r\n`
  let rows = 0
  for await (const row of iterateRows(file, { columns, filter, signal, timestamp: 'bigint' })) {
    text += `${fields.map((field, at) => formatCell(row[keys[at] as string], field)).join(',')}\r\n`
    rows++
    if (text.length < PART_CHARACTERS) continue
    parts.push(new Blob([text]))
    text = ''
    report(rows)
    await giveWay(signal)
  }
  return new Blob([...parts, text], { type: 'text/csv' })
}

function formatCell(value: unknown, field: SchemaField): string {
  if (value === null) return ''
  const text = formatValue(value, field)
  return isNumeric(field) ? text : quote(text)
}

/** An apostrophe keeps a spreadsheet from running a text as a formula. */
function quote(text: string): string {
  const guarded = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/.test(text) ? `'${text}` : text
  return /^$|[",;\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded
}
