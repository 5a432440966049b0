import { iterateRows } from 'marquetry/rows'
import { looksLikeFormula } from '../../../src/js/values/formula'
import { findColumns } from '../model/columns'
import { type Field, isNumeric, rowKeys } from '../model/fields'
import type { Query } from '../query/query'
import { formatValue, ROW_FORMS } from '../values/format'
import { giveWay, type Job } from './job'
import type { Table } from './table'

/** Each part becomes a Blob at once, which the browser may keep on disk. */
const PART_CHARACTERS = 2 ** 20
/** Without it, Excel takes the text for its local code page. */
const BYTE_ORDER_MARK = '\ufeff'

/** Progress is in rows. */
export async function writeArrow(
  { data }: Table,
  { columns, filter, orderBy }: Query,
  { signal, report }: Job<number>,
): Promise<Blob> {
  const parts: Blob[] = []
  const chunks = data.stream({
    columns,
    filter,
    orderBy,
    invalidUtf8: ROW_FORMS.invalidUtf8,
    signal,
    onProgress: ({ rows }) => report(rows),
  })
  const reader = chunks.getReader()
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    parts.push(new Blob([next.value]))
    await giveWay(signal)
  }
  return new Blob(parts, { type: 'application/vnd.apache.arrow.stream' })
}

export async function writeCsv(
  { data, schema }: Table,
  { binary, ...options }: Query,
  { signal, report }: Job<number>,
): Promise<Blob> {
  const fields = findColumns(schema, options.columns).map((index) => schema[index] as Field)
  const keys = rowKeys(fields)
  const formatCell = (value: unknown, field: Field): string => {
    if (value === null) return ''
    const text = formatValue(value, field, { binary })
    return isNumeric(field) ? text : quote(text)
  }
  const parts: Blob[] = []
  let text = BYTE_ORDER_MARK + joinLine(fields.map(({ name }) => quote(name)))
  let rows = 0
  for await (const row of iterateRows(data, { ...options, ...ROW_FORMS, signal })) {
    text += joinLine(fields.map((field, at) => formatCell(row[keys[at] as string], field)))
    rows++
    if (text.length < PART_CHARACTERS) continue
    parts.push(new Blob([text]))
    text = ''
    report(rows)
    await giveWay(signal)
  }
  return new Blob([...parts, text], { type: 'text/csv' })
}

/** Readers skip a blank line, which is what a null would be in a file of one column. */
function joinLine(cells: string[]): string {
  return `${cells.join(',') || '""'}\r\n`
}

/** pandas skips a line of spaces too. */
function quote(text: string): string {
  const guarded = looksLikeFormula(text) ? `'${text}` : text
  return /^ *$|[",;\t\r\n]/.test(guarded) ? `"${guarded.replaceAll('"', '""')}"` : guarded
}
