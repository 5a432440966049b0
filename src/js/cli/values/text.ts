// The text of a cell in CSV or a table.

import type { Column } from '../../rows/columns.js'
import { jsonWriter, type Writer } from './json.js'
import { formatBytes, formatDouble, formatSingle } from './scalars.js'

/** Whether the file chooses the characters. Decimals arrive as strings too. */
export function isFreeText({ type, stored }: Column): boolean {
  return type.kind === 'utf8' && !stored.type.startsWith('decimal')
}

export function isNumeric({ type, stored }: Column): boolean {
  return /^(u?int|float|duration)/.test(type.kind) || stored.type.startsWith('decimal')
}

export function isNested({ type, meaning }: Column): boolean {
  return meaning === 'wkb' || /^(list|fixedList|map|struct)$/.test(type.kind)
}

/** For values that are not null. */
export function textWriter(column: Column): Writer {
  if (isNested(column)) return jsonWriter(column)
  switch (column.type.kind) {
    case 'float16':
    case 'float32':
      return formatSingle as Writer
    case 'float64':
      return formatDouble as Writer
    case 'binary':
    case 'fixedBinary':
      return column.meaning === 'uuid' ? String : (formatBytes as Writer)
    default:
      return String
  }
}
