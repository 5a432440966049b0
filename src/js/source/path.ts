import type { Stats } from 'node:fs'
import { allocateBytes } from '../base/bytes.js'
import { describeCause, quote } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import { builtin } from '../base/platform/builtins.js'
import type { Input } from './input.js'

/** Node takes a read's length as a signed 32-bit number. */
const LONGEST_READ = 2 ** 30

/**
 * A file on disk. The descriptor lives only from a read to the next `release()`, which comes
 * before any await, so an abandoned read leaks no handle.
 */
export class PathInput implements Input {
  readonly byteLength: number
  readonly #path: string
  readonly #stats: Stats
  #descriptor: number | undefined

  constructor(path: string) {
    this.#path = path
    try {
      this.#stats = builtin('fs').statSync(path)
    } catch (cause) {
      throw this.#ioError(cause)
    }
    if (this.#stats.isDirectory()) {
      throw new ParquetError(
        'NOT_PARQUET',
        `${quote(path)} is a folder. Open it with openDataset() of marquetry/dataset.`,
      )
    }
    if (!this.#stats.isFile()) {
      throw new ParquetError(
        'IO',
        `${quote(path)} is a pipe or a device, and Parquet is read from the end. Collect its bytes and pass those.`,
      )
    }
    this.byteLength = this.#stats.size
  }

  read(start: number, end: number): Uint8Array {
    const bytes = allocateBytes(end - start)
    this.readInto(bytes, start)
    return bytes
  }

  readInto(target: Uint8Array, start: number): void {
    try {
      const descriptor = this.#descriptor ?? this.#reopen()
      for (let filled = 0; filled < target.length; ) {
        const wanted = Math.min(target.length - filled, LONGEST_READ)
        const count = builtin('fs').readSync(descriptor, target, filled, wanted, start + filled)
        if (count === 0) throw this.#changedError()
        filled += count
      }
    } catch (cause) {
      if (cause instanceof ParquetError) throw cause
      throw isMissing(cause) ? this.#changedError() : this.#ioError(cause)
    }
  }

  release(): void {
    const descriptor = this.#descriptor
    if (descriptor === undefined) return
    this.#descriptor = undefined
    try {
      builtin('fs').closeSync(descriptor)
    } catch (cause) {
      throw this.#ioError(cause)
    }
  }

  #reopen(): number {
    this.#descriptor = builtin('fs').openSync(this.#path, 'r')
    const { size, mtimeMs, ino } = builtin('fs').fstatSync(this.#descriptor)
    const first = this.#stats
    if (size !== first.size || mtimeMs !== first.mtimeMs || ino !== first.ino)
      throw this.#changedError()
    return this.#descriptor
  }

  #changedError(): ParquetError {
    return new ParquetError(
      'FILE_CHANGED',
      `${quote(this.#path)} was changed, replaced or removed after it was opened. Open it again.`,
    )
  }

  #ioError(cause: unknown): ParquetError {
    const reason = isMissing(cause) ? 'there is no such file' : describeCause(cause)
    return new ParquetError(
      'IO',
      `Could not read ${quote(this.#path)}: ${reason}. Check the path and its permissions.`,
      { cause },
    )
  }
}

function isMissing(cause: unknown): boolean {
  return (cause as { code?: string }).code === 'ENOENT'
}
