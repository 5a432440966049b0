// Gets the keys of columns as reads come to need them, and decrypts their chunks' metadata.

import { raceAbort } from '../../base/abort.js'
import { isTurnOver, nextTurn, type Work } from '../../base/clock.js'
import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { Bytes } from '../../base/types.js'
import { STEP, type WasmColumnCrypto, type WasmReadOptions } from '../../engine/bindings.js'
import { listSides } from '../../engine/sides.js'
import type { Column } from '../footer/columns.js'
import type { Footer } from '../footer/footer.js'
import { decryptModule, type FileCipher, type ImportedKey, MODULE } from './cipher.js'
import { importKey, type Keys } from './keys.js'
import { ModuleDecryptor, moduleError } from './modules.js'

/** Of one column's metadata, so many modules are decrypted at once. */
const CONCURRENT_MODULES = 64

export interface OpenedFooter {
  cipher: FileCipher
  /** Without it, the footer is plaintext whose signature is unchecked. */
  key: ImportedKey | undefined
  /** Ours to write to. They fill their buffer, so `Footer` never swaps them for a copy. */
  bytes: Bytes
}

export class ColumnDecryptor extends ModuleDecryptor {
  readonly #footer: Footer
  readonly #opened: OpenedFooter
  readonly #given: Keys
  /** The leaves that can be read. A missing key and a failure are not remembered. */
  readonly #ready = new Set<number>()
  readonly #loading = new Map<number, Promise<void>>()

  constructor(footer: Footer, opened: OpenedFooter, given: Keys) {
    super({ ...opened.cipher, columns: new Map() })
    this.#footer = footer
    this.#opened = opened
    this.#given = given
  }

  /** Makes a read's columns ready. One whose key is missing fails when the scan comes to it. */
  *prepare(options: WasmReadOptions): Work<void> {
    if (this.#ready.size === this.#footer.schema().columns.leaves.length) return
    const columns = yield* listColumns(this.#footer, options)
    const unready = columns.filter((column) => !this.#ready.has(column))
    if (unready.length === 0) return
    const loads = unready.map((column) =>
      this.#load(column, true).catch((error) => {
        const isDispensable = options.hasBox && this.#isCovering(column)
        if (!isDispensable || error.code !== 'ENCRYPTED') throw error
      }),
    )
    let outcomes: PromiseSettledResult<void>[] | undefined
    const settled = Promise.allSettled(loads).then((all) => {
      outcomes = all
    })
    while (!outcomes) yield settled
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason
  }

  /** A `$bbox` only prunes by a covering, so it goes on when `getKey` refuses that key. */
  #isCovering(column: number): boolean {
    const { columns, geometries } = this.#footer.schema()
    const { id } = columns.leaves[column] as Column
    return geometries.some(({ geometry }) => geometry?.covering?.includes(id))
  }

  /** For `columnChunks()`, which cannot wait. A failure is left for a read that needs the column. */
  async prepareListed(signal: AbortSignal | undefined): Promise<void> {
    const { leaves } = this.#footer.schema().columns
    await raceAbort(
      Promise.allSettled(leaves.map((_, column) => this.#load(column, false))),
      signal,
    )
  }

  #load(column: number, mayAsk: boolean): Promise<void> {
    const loading =
      this.#loading.get(column) ??
      this.#loadAnew(column, mayAsk).finally(() => this.#loading.delete(column))
    this.#loading.set(column, loading)
    return loading
  }

  async #loadAnew(column: number, mayAsk: boolean): Promise<void> {
    const found = this.#footer.use((footer) => footer.columnCrypto?.(column) as WasmColumnCrypto)
    this.#refuseDowngrade(found)
    if (found.encryptedChunks.length > 0) {
      const key = await this.#findKey(found, mayAsk)
      if (!key) return
      const plaintexts = await this.#decryptMetadata(column, found, key)
      // All at once, since the footer may be parsed at any time.
      for (const [start, plaintext] of plaintexts) this.#opened.bytes.set(plaintext, start)
      this.keys.columns.set(column, { path: found.path.join('.'), key })
      this.keys = { ...this.keys }
      this.#footer.free()
      if (this.#footer.schema().columns.leaves[column]?.geometry) this.#footer.forgetSchema()
    }
    this.#ready.add(column)
  }

  #refuseDowngrade({ path, keyMetadata, plainChunks, encryptedChunks }: WasmColumnCrypto): void {
    const isDeclared = encryptedChunks.length > 0 || this.#given.listed(path)
    // Under an unchecked signature, only their own tags vouch for the statistics.
    const isUnsealed =
      !this.#opened.key && keyMetadata && encryptedChunks.some(({ metadata }) => !metadata)
    if (!(isDeclared && plainChunks > 0) && !isUnsealed) return
    const column = path.join('.')
    throw new ParquetError(
      'DECRYPTION',
      `Column ${quote(column)} should be encrypted, and is not, so the file may have been replaced. If the column is meant to be plain, leave it out of decryption.columnKeys.`,
      { column },
    )
  }

  async #findKey(
    { path, keyMetadata }: WasmColumnCrypto,
    mayAsk: boolean,
  ): Promise<ImportedKey | undefined> {
    if (!keyMetadata) return this.#opened.key
    const key = mayAsk ? await this.#given.find(keyMetadata, path) : this.#given.listed(path)
    return key && importKey(key, this.keys.isCtr)
  }

  /** By the places of their modules in the footer. */
  async #decryptMetadata(
    column: number,
    { path, encryptedChunks }: WasmColumnCrypto,
    key: ImportedKey,
  ): Promise<Map<number, Bytes>> {
    const plaintexts = new Map<number, Bytes>()
    for (let first = 0; first < encryptedChunks.length; first += CONCURRENT_MODULES) {
      if (isTurnOver()) await nextTurn()
      const chunks = encryptedChunks.slice(first, first + CONCURRENT_MODULES)
      const decrypting = chunks.map(async ({ rowGroup, metadata }) => {
        if (!metadata) return undefined
        const id = { type: MODULE.columnMetadata, rowGroup, column, page: 0 }
        const plaintext = await decryptModule(
          this.keys,
          key,
          id,
          this.#opened.bytes.subarray(...metadata),
        )
        if (plaintext) plaintexts.set(metadata[0], plaintext)
        return plaintext ? undefined : id
      })
      const failed = (await Promise.all(decrypting)).find(Boolean)
      if (failed) throw moduleError(failed, path.join('.'))
    }
    return plaintexts
  }
}

/** The leaves that a read outputs, tests or sorts by. A plan has them all in its one pass. */
function* listColumns(footer: Footer, options: WasmReadOptions): Work<number[]> {
  const { runtime, scan } = footer.scan({
    ...options,
    matcher: { test: () => false },
    mergeDictionaries: false,
    explain: true,
    hints: false,
  })
  try {
    const link = (): Promise<void> | undefined => runtime.sides.link(listSides(options))
    for (let wait = link(); wait; wait = link()) {
      // Not every caller awaits it.
      wait.catch(() => {})
      yield wait
    }
    while (runtime.guard(() => scan.step()) === STEP.pause) yield
    return [...runtime.guard(() => scan.passColumns?.() ?? [])]
  } finally {
    runtime.free(scan)
  }
}
