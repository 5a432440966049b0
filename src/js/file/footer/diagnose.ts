import { ParquetError } from '../../base/error.js'

/** How much of a file's start `diagnose` wants. */
export const HEAD_BYTES = 512

const UNPACK = 'Unpack it first: Parquet has its own compression inside.'

/** Patterns over the bytes taken as Latin-1, what each means, and the remedy. First match wins. */
const LOOKALIKES: [RegExp, string, string][] = [
  [/^$/, 'empty', 'Check that it was written in full, and that its buffer was not transferred.'],
  [
    /^version https:\/\/git-lfs/,
    'a Git LFS pointer',
    'Run `git lfs pull`, or download the file itself.',
  ],
  [/^[^ -\xff]\x8b/, 'gzip', UNPACK],
  [/^PK[^ -~]{2}/, 'a zip archive', UNPACK],
  [/^\(\xb5\/\xfd/, 'Zstandard', UNPACK],
  [/^(ARROW1|\xff{4}.{3}\0)/s, 'Arrow IPC', 'Pass it to tableFromIPC() as it is.'],
  [
    /^\s*<\?xml/,
    'XML',
    'It may be an error page from a storage service: check the address and its permissions.',
  ],
  [
    /^\s*<[!a-z]/i,
    'HTML',
    'It may be an error or login page: check that the address leads to the raw file.',
  ],
  [
    /^\s*(\{\s*["}]|\[\s*[-\d"{[\]tfn])/,
    'JSON',
    'Use a JSON parser, or check whether it is an error reply.',
  ],
  [/^[ -\xff]*[,;|\t][\s -\xff]*$/, 'CSV', 'Use a CSV parser, or convert it to Parquet.'],
  [/^[\s -~]+$/, 'plain text', 'Check that this is the right file.'],
]

export function decodeLatin1(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes)
}

export function startsAsParquet(head: Uint8Array): boolean {
  return /^PAR[1E]/.test(decodeLatin1(head))
}

/** Says what a file without Parquet's trailer is, from its first bytes. */
export function diagnose(head: Uint8Array, byteLength: number): ParquetError {
  if (startsAsParquet(head)) {
    return new ParquetError(
      'TRUNCATED',
      `The file starts as Parquet but ends after ${byteLength} bytes without a footer. Download it again, or wait until its writer has closed it.`,
      { offset: byteLength },
    )
  }
  const text = decodeLatin1(head).replace(/^\xef\xbb\xbf(?=.)/s, '')
  const match = LOOKALIKES.find(([pattern]) => pattern.test(text))
  const finding = match
    ? `it ${byteLength === 0 ? 'is' : 'looks like'} ${match[1]}. ${match[2]}`
    : 'it neither starts nor ends with "PAR1". Check that this is the right file.'
  return new ParquetError('NOT_PARQUET', `This is not a Parquet file: ${finding}`)
}
