import type { Bytes } from '../types.js'

/** What differs between servers and browsers. */
export interface Platform {
  /** Absent without a file system. Each method gives `undefined` for a URL that is not `file:`. */
  files?: {
    findPath(location: URL | string): string | undefined
    read(location: URL | string): Bytes | undefined
  }
  /** Bytes on an `ArrayBuffer` of their own, which may hold anything. Zeroing costs half a copy. */
  allocateDirty(length: number): Bytes
  /** Resolves in a new task, without a timer's minimum delay, so that events and timers can run. */
  nextTask(): Promise<void>
}
