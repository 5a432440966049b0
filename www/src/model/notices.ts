// What a visitor is told. The library's messages advise programmers, so only their findings are kept.
import type { Problem } from './problem'

interface Wording {
  title: string
  /** How much of the message to show. Default: its first sentence. */
  finding?: 'whole' | 'none'
  remedy?: string
  /** A further one, for a file that is open. */
  inView?: string
}

const HIDE = 'If only some columns are affected, hide them to read the rest.'
const DAMAGED = { title: 'This file is damaged', remedy: 'Get a new copy.', inView: HIDE }
const UNDECRYPTED = {
  title: 'This data does not decrypt',
  remedy: 'The file may have been changed, or have another key.',
  inView: HIDE,
}
const UNEXPECTED = { title: 'Something went wrong', remedy: 'Open the file again.' }

const WORDINGS: Record<string, Wording> = {
  ADDRESS: {
    title: 'This link does not work',
    finding: 'whole',
    remedy: 'Ask for the link again, or open the file afresh.',
  },
  VIEW: { title: 'This view does not fit the file', finding: 'whole' },
  NOT_PARQUET: { title: 'This is not a Parquet file', remedy: 'Choose another file.' },
  NOT_RAW: {
    title: 'This is not a Parquet file',
    remedy: 'The address must lead to the file itself, and not to a page about it.',
  },
  TRUNCATED: {
    title: 'This file is cut short',
    remedy: 'An interrupted download or upload is the usual cause. Get a new copy.',
  },
  CORRUPT: DAMAGED,
  CHECKSUM: DAMAGED,
  UNSUPPORTED: { title: 'The viewer cannot read this', inView: HIDE },
  STRAY_FILE: {
    title: 'This is not a Parquet file',
    remedy: 'To leave it out of a folder, end the address with /**/*.parquet.',
  },
  NO_FILES: {
    title: 'There is no data file here',
    finding: 'none',
    remedy: 'Empty files are skipped, and so are names that start with "." or "_".',
  },
  SCHEMA_MISMATCH: {
    title: 'These files do not fit together',
    remedy: 'Open them one by one.',
    inView: 'Or hide that column.',
  },
  ENCRYPTED: {
    title: 'This file is encrypted',
    finding: 'none',
    remedy: 'Its key stays in the memory of this page, and is not stored or sent.',
  },
  DECRYPTION: UNDECRYPTED,
  NO_AAD_PREFIX: UNDECRYPTED,
  LIMIT: {
    title: 'This is too large for a browser',
    inView: 'Hide some columns, or filter the rows first.',
  },
  OUT_OF_RANGE: { title: 'A value does not fit its type', remedy: 'Hide that column.' },
  INIT: { title: 'The viewer could not start', remedy: 'Reload the page in a current browser.' },
  INVALID_OPTION: { title: 'This cannot be applied', remedy: 'Change or remove it.' },
  FILE_CHANGED: {
    title: 'The file has changed since it was opened',
    finding: 'none',
    remedy: 'Open it again.',
  },
  // The kinds of `IO`.
  DISK: {
    title: 'The file could not be read from this device',
    finding: 'none',
    remedy: 'It may have been moved or deleted. Choose it again.',
  },
  DENIED: {
    title: 'The server refused access',
    remedy: 'The file may be private, or its link may have expired. Ask its owner for a new one.',
  },
  NOT_FOUND: { title: 'There is no file at this address', remedy: 'Check its spelling.' },
  NO_REPLY: {
    title: 'The server could not be reached',
    remedy:
      'Check the address and your connection. If the server does not let other sites read it (CORS), download the file and drop it here.',
  },
  CONNECTION: { title: 'The connection was lost', finding: 'none', remedy: 'Check your network.' },
  TIMEOUT: {
    title: 'The server is not answering',
    finding: 'none',
    remedy: 'It may be busy, or your network may be down.',
  },
  IO: {
    title: 'The server did not send the data',
    remedy: 'Try again later, or download the file and drop it here.',
  },
}

/** A full stop inside a quoted name does not end it. */
const FIRST_SENTENCE = /^(?:"(?:\\.|[^"\\])*"|[^"])*?\.(?= [A-Z])/

export function wordProblem(problem: Problem): [title: string, ...lines: string[]] {
  const { code, message, column, isOpening } = problem
  const { title, finding, remedy, inView }: Wording = WORDINGS[code] ?? UNEXPECTED
  const sentence = (FIRST_SENTENCE.exec(message)?.[0] ?? message).replace(`${title}: it`, 'It')
  const detail = { whole: message, none: '', first: sentence }[finding ?? 'first']
  const advice = [remedy, !isOpening && inView].filter(Boolean).join(' ')
  const isOfColumn = code === 'ENCRYPTED' && column !== undefined
  return [
    isOfColumn ? `The column "${column}" is encrypted` : title,
    ...[detail, advice].filter(Boolean),
  ]
}

/** One line, for the form that took a key. */
export function wordKeyProblem(problem: Problem): string {
  const { code, message } = problem
  if (code === 'KEY') return message
  if (code === 'NO_AAD_PREFIX') return 'This file needs its AAD prefix too.'
  if (code !== 'DECRYPTION') return wordProblem(problem).slice(0, 2).join('. ')
  return 'That does not decrypt it. Check the key and any AAD prefix.'
}
