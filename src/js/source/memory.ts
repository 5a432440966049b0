import { ParquetError } from '../base/error.js'
import type { Input } from './input.js'

export function openMemory(bytes: Uint8Array): Input {
  const byteLength = bytes.length
  return {
    byteLength,
    read(start, end) {
      if (bytes.length === byteLength) return bytes.subarray(start, end)
      throw new ParquetError(
        'FILE_CHANGED',
        "The file's buffer was transferred or shrunk while the file was open. Keep it, or open a copy.",
      )
    },
  }
}
