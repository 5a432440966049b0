// Notices a replaced file by its size and its validators:
// https://www.rfc-editor.org/rfc/rfc9110#name-validator-fields

import { ParquetError } from '../../base/error.js'
import type { OpenOptions } from '../../base/types.js'

export class Version {
  byteLength: number | undefined
  readonly #name: string
  readonly #options: OpenOptions
  #isLengthSeen = false
  #tag: string | undefined
  #modified: string | undefined

  constructor(name: string, options: OpenOptions) {
    this.#name = name
    this.#options = options
    this.reset()
  }

  /** Forgets what replies have said. */
  reset(): void {
    this.byteLength = this.#options.byteLength
    this.#isLengthSeen = false
    this.#tag = this.#modified = undefined
  }

  checkValidators({ headers }: Response): void {
    if (this.#options.checkVersion === false) return
    // Proxies weaken a tag, and Apache marks it, when they compress the body.
    const tag = headers.get('etag')?.replace(/^W\/|-gzip(?="$)/g, '')
    const modified = headers.get('last-modified') ?? undefined
    this.#tag ??= tag
    this.#modified ??= modified
    // Copies of one file can differ in their dates, so the date counts only without a tag.
    if (tag ? tag === this.#tag : !modified || modified === this.#modified) return
    throw new ParquetError(
      'FILE_CHANGED',
      `${this.#name} has a new ${tag ? 'ETag' : 'Last-Modified'}, so it seems to have been replaced while it was being read. Open it again or, if its replicas disagree on that header, pass checkVersion: false.`,
    )
  }

  checkLength(byteLength: number | undefined): void {
    if (byteLength === undefined) return
    this.byteLength ??= byteLength
    if (byteLength !== this.byteLength) throw this.changed()
    this.#isLengthSeen = true
  }

  changed(): ParquetError {
    const message =
      this.#isLengthSeen || this.#options.byteLength === undefined
        ? `${this.#name} was replaced while it was being read. Open it again.`
        : `${this.#name} has changed, or does not have the byteLength of ${this.byteLength} that was given. Open it again without that option.`
    return new ParquetError('FILE_CHANGED', message)
  }
}
