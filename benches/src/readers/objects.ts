import type { Emit } from '../task.js'

export type Rows = Record<string, unknown>[]

/** Only a check asks for `values`, after the clock has stopped. */
export function emitRows(
  rows: Rows,
  emit: Emit,
  take = (column: string): unknown[] => rows.map((row) => row[column]),
): void {
  for (const column of Object.keys(rows[0] ?? {})) {
    // hyparquet's `parquetQuery` adds this one.
    if (column === '__index__') continue
    emit({
      column,
      get values() {
        return take(column)
      },
    })
  }
}
