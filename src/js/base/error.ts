export type ErrorCode =
  | 'NOT_PARQUET'
  | 'TRUNCATED'
  | 'CORRUPT'
  | 'CHECKSUM'
  | 'UNSUPPORTED'
  | 'ENCRYPTED'
  | 'DECRYPTION'
  | 'LIMIT'
  | 'OUT_OF_RANGE'
  | 'INIT'
  | 'INVALID_OPTION'
  | 'IO'
  | 'FILE_CHANGED'
  | 'SCHEMA_MISMATCH'
  | 'INTERNAL'

const DETAILS = ['file', 'column', 'rowGroup', 'offset', 'status'] as const

export type ErrorDetails = Partial<Pick<ParquetError, (typeof DETAILS)[number] | 'cause'>>

/** Every failure but an abort. `code` is stable; the message is for people. */
export class ParquetError extends Error {
  override readonly name = 'ParquetError'
  readonly code: ErrorCode
  /** In a dataset, the path of the file. */
  declare readonly file?: string
  declare readonly column?: string
  declare readonly rowGroup?: number
  /** A position in the file, in bytes. */
  declare readonly offset?: number
  /** An HTTP status. */
  declare readonly status?: number
  declare readonly cause?: unknown

  constructor(code: ErrorCode, message: string, details: ErrorDetails = {}) {
    super(escapeControls(message), 'cause' in details ? { cause: details.cause } : undefined)
    this.code = code
    for (const key of DETAILS) {
      if (details[key] !== undefined) Object.assign(this, { [key]: details[key] })
    }
  }
}

/** Messages quote text from files and end up on terminals, which obey these characters. */
function escapeControls(text: string): string {
  return String(text).replace(
    /[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}
