import { ParquetError } from '../base/error.js'

let strict: TextDecoder | undefined
let replacing: TextDecoder | undefined

/** `undefined` if the bytes are not UTF-8, unless it `replaces` those by U+FFFD. */
export function decodeUtf8(bytes: Uint8Array, replaces = false): string | undefined {
  strict ??= new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })
  replacing ??= new TextDecoder('utf-8', { ignoreBOM: true })
  try {
    return (replaces ? replacing : strict).decode(bytes)
  } catch (error) {
    if ((error as Error).name === 'TypeError') return undefined
    throw new ParquetError(
      'LIMIT',
      `A string has ${bytes.length} bytes, and the limit is this engine's: 536870888 characters in V8. Read it with readParquet().`,
      { cause: error },
    )
  }
}
