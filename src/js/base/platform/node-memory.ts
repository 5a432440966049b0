import type { Bytes } from '../types.js'
import { builtin } from './builtins.js'

/** Below this, zeroing costs less than a Buffer does. */
const LARGE_BYTES = 128 * 1024
/** Just under the largest block that glibc learns from. */
const LESSON_BYTES = 30 * 2 ** 20

let hasTaughtAllocator = false

export function allocateDirty(length: number): Bytes {
  if (length < LARGE_BYTES) return new Uint8Array(length)
  const { Buffer } = builtin('buffer')
  if (!hasTaughtAllocator) {
    // V8 frees batches about 32 MB at a time. glibc hands that back to the system, and faulting it
    // in again costs more than decoding does. But it keeps up to twice the largest block that it
    // has seen freed, so it is shown one. The block is never touched, and takes no memory.
    hasTaughtAllocator = true
    Buffer.allocUnsafeSlow(LESSON_BYTES)
  }
  const { buffer, byteOffset } = Buffer.allocUnsafeSlow(length)
  return new Uint8Array(buffer, byteOffset, length)
}
