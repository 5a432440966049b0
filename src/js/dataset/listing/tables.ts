// Recognises the table formats. Their folders also hold dead files, so they must not be listed.

import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'

const MARKERS = {
  'Delta Lake': /^(.*\/)?_delta_log\//s,
  Iceberg: /^(.*\/)?metadata\/[^/]*\.metadata\.json(\.gz)?$/s,
  Hudi: /^(.*\/)?\.hoodie\//s,
}

export interface Table {
  /** Empty, or it ends in a slash. */
  folder: string
  format: string
}

/** The table whose metadata has this name. A folder's name must end in a slash. */
export function findTable(name: string): Table | undefined {
  for (const [format, pattern] of Object.entries(MARKERS)) {
    const match = pattern.exec(name)
    if (match) return { folder: match[1] ?? '', format }
  }
  return undefined
}

export function tableError({ folder, format }: Table, location: string): ParquetError {
  return new ParquetError(
    'UNSUPPORTED',
    `${quote(folder || location)} is a table of ${format}, and a listing would bring its deleted rows back. Ask a library for ${format} for the live files, and pass those to openDataset() as entries.`,
    { file: location },
  )
}
