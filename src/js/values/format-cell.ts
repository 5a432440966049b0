// The text of a cell in CSV or a table.

import type { Forms } from './decode/decoder.js'
import type { OutputField } from './fields.js'
import { formatBytes, formatDouble, formatSingle } from './format.js'
import { jsonWriter, type Writer } from './format-json.js'
import { asText } from './format-time.js'

/** The forms that writers take. None of them loses a digit or an entry. */
export const TEXT_FORMS: Forms = { time: asText, json: 'text', map: 'entries', interval: 'text' }

export function isNested({ dataType, extension, children }: OutputField): boolean {
  return extension === 'geometry' || dataType.kind === 'struct' || children.length > 0
}

/** For values that are not null. */
export function cellWriter(field: OutputField): Writer {
  if (isNested(field)) return jsonWriter(field)
  const type = field.dataType
  if (type.kind === 'float') return (type.bitWidth === 64 ? formatDouble : formatSingle) as Writer
  const isBinary = type.kind === 'binary' || type.kind === 'fixedSizeBinary'
  return isBinary && !field.extension ? (formatBytes as Writer) : String
}
