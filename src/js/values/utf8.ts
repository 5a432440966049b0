import { ParquetError } from '../base/error.js'

let decoder: TextDecoder | undefined

/** `undefined` if the bytes are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  decoder ??= new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })
  try {
    return decoder.decode(bytes)
  } catch (error) {
    if ((error as Error).name === 'TypeError') return undefined
    throw new ParquetError('LIMIT', 'A string is longer than JavaScript allows.', { cause: error })
  }
}
