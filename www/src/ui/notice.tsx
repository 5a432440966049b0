import type { ComponentChildren } from 'preact'
import type { Problem } from '../model/problem'

const DAMAGED: [string, string] = [
  'This file is damaged',
  'Get a new copy. If only some columns are affected, hide them to read the rest.',
]

const ADVICE: Record<string, [title: string, remedy: string]> = {
  ADDRESS: ['This link does not work', 'Ask for the link again, or open the file afresh.'],
  NOT_PARQUET: ['This is not a Parquet file', 'A link must lead to the raw file, not to its page.'],
  TRUNCATED: ['This file is cut short', 'An interrupted download or upload is the usual cause.'],
  CORRUPT: DAMAGED,
  CHECKSUM: DAMAGED,
  UNSUPPORTED: ['This file uses an unsupported feature', 'Hide that column, or rewrite the file.'],
  ENCRYPTED: ['This data is encrypted', 'The viewer cannot decrypt. Open a plain copy.'],
  LIMIT: ['This is too large to read here', 'Choose fewer columns or rows.'],
  INIT: ['The viewer could not start', 'Reload the page in a current browser.'],
  INVALID_OPTION: ['This cannot be applied', 'Change or remove it.'],
  IO: [
    'The file could not be read',
    'Check the address. If its server does not let other sites read it (CORS), download the file and drop it here.',
  ],
  FILE_CHANGED: ['The file has changed', 'Open it again.'],
}

export function Notice({ problem, children }: { problem: Problem; children?: ComponentChildren }) {
  const [title, remedy] = ADVICE[problem.code] ?? ['Something went wrong', 'Open the file again.']
  return (
    <div class="notice" role="alert">
      <strong>{title}</strong>
      <p>{problem.message}</p>
      <p class="muted">{remedy}</p>
      {children}
    </div>
  )
}
