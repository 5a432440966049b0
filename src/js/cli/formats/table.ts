import type { OutputField } from '../../values/fields.js'
import { cellWriter } from '../../values/format-cell.js'
import type { Writer } from '../../values/format-json.js'
import { isNumericType } from '../../values/types.js'
import { TableLayout } from '../terminal/table.js'
import type { LineFormat } from './lines.js'

/** The widths are those that `sample`, the first rows, needs. */
export function table(
  columns: OutputField[],
  sample: unknown[][],
  room: number | undefined,
): LineFormat {
  const toCells = cellsWriter(columns)
  const headings = columns.map((column) => ({
    name: column.name,
    isNumeric: isNumericType(column.storedType),
  }))
  const layout = new TableLayout(headings, sample.map(toCells), room)
  return {
    header: layout.header(),
    line: (row) => layout.line(toCells(row)),
    footer: layout.footer(),
  }
}

export function cellsWriter(columns: OutputField[]): (row: unknown[]) => string[] {
  const writers = columns.map(cellWriter)
  return (row) =>
    row.map((value, at) => {
      if (value === null) return 'null'
      return value === '' || value === 'null' ? `"${value}"` : (writers[at] as Writer)(value)
    })
}
