import type { Column } from '../../rows/columns.js'
import { TableLayout } from '../terminal/table.js'
import type { Writer } from '../values/json.js'
import { isNumeric, textWriter } from '../values/text.js'
import type { LineFormat } from './lines.js'

/** The widths are those that `sample`, the first rows, needs. */
export function table(
  columns: Column[],
  sample: unknown[][],
  room: number | undefined,
): LineFormat {
  const writers = columns.map(textWriter)
  const toCells = (row: unknown[]): string[] =>
    row.map((value, at) => {
      if (value === null) return 'null'
      return value === '' || value === 'null' ? `"${value}"` : (writers[at] as Writer)(value)
    })
  const headings = columns.map((column) => ({ name: column.name, isNumeric: isNumeric(column) }))
  const layout = new TableLayout(headings, sample.map(toCells), room)
  return {
    header: layout.header(),
    line: (row) => layout.line(toCells(row)),
    footer: layout.footer(),
  }
}
