// What a visitor is told. The library's messages advise programmers, so only their findings are kept.
import type { Problem } from './problem'

interface Wording {
  title: string
  /** How much of the message to show. Default: its first sentence. */
  finding?: 'whole' | 'none'
  remedy: string
}

const DAMAGED = {
  title: 'This file is damaged',
  remedy: 'Get a new copy. If only some columns are affected, hide them to read the rest.',
}
const UNEXPECTED = { title: 'Something went wrong', remedy: 'Open the file again.' }

const WORDINGS: Record<string, Wording> = {
  ADDRESS: {
    title: 'This link does not work',
    finding: 'whole',
    remedy: 'Ask for the link again, or open the file afresh.',
  },
  VIEW: { title: 'This view does not fit the file', finding: 'whole', remedy: '' },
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
  UNSUPPORTED: {
    title: 'The viewer cannot read this',
    remedy: 'If only some columns are affected, hide them to read the rest.',
  },
  ENCRYPTED: { title: 'This data is encrypted', finding: 'none', remedy: 'Open a plain copy.' },
  LIMIT: {
    title: 'This is too large for a browser',
    remedy: 'Hide some columns, or filter the rows first.',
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

export function wordProblem({ code, message }: Problem): [title: string, ...lines: string[]] {
  const { title, finding, remedy }: Wording = WORDINGS[code] ?? UNEXPECTED
  const sentence = (FIRST_SENTENCE.exec(message)?.[0] ?? message).replace(`${title}: it`, 'It')
  const detail = { whole: message, none: '', first: sentence }[finding ?? 'first']
  return [title, ...[detail, remedy].filter(Boolean)]
}
