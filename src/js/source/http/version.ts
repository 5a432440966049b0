import { ParquetError } from '../../base/error.js'

/** What replies have told of which file the URL holds. */
export class Version {
  byteLength: number | undefined
  readonly #name: string
  #isLengthGiven: boolean
  #tag: string | undefined
  #modified: string | undefined

  constructor(name: string, byteLength: number | undefined) {
    this.#name = name
    this.byteLength = byteLength
    this.#isLengthGiven = byteLength !== undefined
  }

  /** Throws if the reply is of another file than the earlier ones. */
  check({ headers }: Response): void {
    // Proxies weaken a tag, and Apache marks it, when they compress the body.
    const tag = headers.get('etag')?.replace(/^W\/|-gzip(?="$)/g, '')
    const modified = headers.get('last-modified') ?? undefined
    this.#tag ??= tag
    this.#modified ??= modified
    // Copies of one file can differ in their dates, so a tag has the last word.
    if (
      tag === undefined ? modified !== undefined && modified !== this.#modified : tag !== this.#tag
    ) {
      throw this.changed()
    }
  }

  checkLength(byteLength: number | undefined): void {
    if (byteLength === undefined) return
    this.byteLength ??= byteLength
    if (byteLength !== this.byteLength) throw this.changed()
    this.#isLengthGiven = false
  }

  changed(): ParquetError {
    const message = this.#isLengthGiven
      ? `${this.#name} has changed, or does not have the byteLength of ${this.byteLength} that was given. Open it again without that option.`
      : `${this.#name} was replaced while it was being read. Open it again.`
    return new ParquetError('FILE_CHANGED', message)
  }
}
