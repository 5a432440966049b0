import { classOf } from './describe.js'
import { ParquetError } from './error.js'
import type { Bytes } from './types.js'

/** Bytes on an `ArrayBuffer` of their own, zeroed unless `allocate` does otherwise. */
export function allocateBytes(length: number, allocate?: (length: number) => Bytes): Bytes {
  try {
    return allocate ? allocate(length) : new Uint8Array(length)
  } catch (cause) {
    throw new ParquetError(
      'LIMIT',
      `Out of memory for ${length} bytes, which is over the limit of this runtime or device. Select fewer columns, or use batches() with a smaller batchSize.`,
      { cause },
    )
  }
}

export function joinBytes(parts: readonly Uint8Array[]): Bytes {
  const joined = allocateBytes(parts.reduce((sum, { length }) => sum + length, 0))
  let offset = 0
  for (const part of parts) {
    joined.set(part, offset)
    offset += part.length
  }
  return joined
}

/** A plain view on any buffer or view (Node's `Buffer` changes what `slice` means). */
export function viewBytes(value: unknown): Uint8Array | undefined {
  // A detached buffer has no length, and throws when viewed.
  if (ArrayBuffer.isView(value)) {
    const { buffer } = value
    if (buffer.byteLength === 0) return new Uint8Array()
    return new Uint8Array(buffer, value.byteOffset, value.byteLength)
  }
  if (!classOf(value).endsWith('ArrayBuffer')) return undefined
  const buffer = value as ArrayBuffer
  return buffer.byteLength === 0 ? new Uint8Array() : new Uint8Array(buffer)
}
