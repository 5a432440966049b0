import type { Column } from '../../rows/columns.js'
import { objectWriter } from '../values/json.js'
import type { LineFormat } from './lines.js'

export function jsonLines(columns: Column[]): LineFormat {
  const write = objectWriter(columns)
  return { header: '', line: (row) => `${write(row)}\n`, footer: '' }
}
