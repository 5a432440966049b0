import type { OutputField } from '../../values/fields.js'
import { objectWriter } from '../../values/format-json.js'
import type { LineFormat } from './lines.js'

export function jsonLines(columns: OutputField[]): LineFormat {
  const write = objectWriter(columns)
  return { header: '', line: (row) => `${write(row)}\n`, footer: '' }
}
