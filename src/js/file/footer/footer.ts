import { rejectValue } from '../../base/check.js'
import { ParquetError } from '../../base/error.js'
import type { ColumnChunk, Metadata, SchemaField } from '../../base/types.js'
import type { WasmFooter, WasmLimits, WasmScan, WasmScanOptions } from '../../engine/bindings.js'
import type { Engine } from '../../engine/engine.js'
import type { Runtime, RuntimeRef } from '../../engine/runtime.js'
import type { ColumnDecryptor } from '../decryption/columns.js'
import type { FileKeys, ModuleDecryptor } from '../decryption/modules.js'
import { decodeBound } from '../filter/scalar.js'
import { findGeometries } from '../geometry/facts.js'
import { type Column, ColumnTree, toPublicField } from './columns.js'
import type { StoredFooter } from './locate.js'

/** `fields` is given to the user, who may change it, so reads rely only on the rest. */
interface Schema {
  fields: SchemaField[]
  columns: ColumnTree
  geometries: Column[]
}

/** A footer parsed in wasm. It keeps the bytes, to parse them again if its instance traps or is dropped. */
export class Footer {
  /** Set if the file was opened with keys. A worker's cannot ask for further keys. */
  decryptor:
    | (ModuleDecryptor & Partial<Pick<ColumnDecryptor, 'prepare' | 'prepareListed'>>)
    | undefined
  readonly #engine: Pick<Engine, 'runtime'>
  readonly #limits: WasmLimits
  readonly #start: number | undefined
  #bytes: Uint8Array
  #parsedIn: RuntimeRef | undefined
  #detached = false
  #rowGroups: Metadata['rowGroups'] | undefined
  #rowGroupCount: number | undefined
  #hasGeoKey: boolean | undefined
  #schema: Schema | undefined

  constructor(
    engine: Pick<Engine, 'runtime'>,
    stored: Pick<StoredFooter, 'bytes' | 'start'>,
    { pageBytes, outputBytes, depth }: WasmLimits,
  ) {
    this.#engine = engine
    this.#limits = { pageBytes, outputBytes, depth }
    this.#start = stored.start
    this.#bytes = stored.bytes
  }

  numRows(): number {
    return this.use((footer) => footer.numRows())
  }

  byteLength(): number {
    return this.#bytes.length
  }

  rowGroupCount(): number {
    this.#rowGroupCount ??= this.use((footer) => footer.rowGroupCount())
    return this.#rowGroupCount
  }

  checkRowGroup(index: number, name: string): void {
    const count = this.rowGroupCount()
    if (!Number.isInteger(index) || index < 0 || index >= count) {
      rejectValue(name, `an index below ${count}, the number of row groups`, index)
    }
  }

  schema(): Schema {
    this.#schema ??= this.use((footer) => {
      const fields = footer.schema()
      const columns = new ColumnTree(fields)
      const geometries = findGeometries(fields, columns, footer)
      return { fields: fields.map(toPublicField), columns, geometries }
    })
    return this.#schema
  }

  /** For when a geometry column's statistics have been decrypted. */
  forgetSchema(): void {
    this.#schema = undefined
  }

  hasGeoKey(): boolean {
    this.#hasGeoKey ??= this.use((footer) => !!footer.geoKey())
    return this.#hasGeoKey
  }

  metadata(): Metadata {
    return this.use((footer) => footer.metadata())
  }

  /** The sizes of the row groups, out of the user's reach. */
  rowGroups(): Metadata['rowGroups'] {
    this.#rowGroups ??= this.metadata().rowGroups
    return this.#rowGroups
  }

  /** For another thread. */
  copy(): { footer: Uint8Array; footerStart: number | undefined; keys: FileKeys | undefined } {
    return {
      footer: new Uint8Array(this.#ownBytes()),
      footerStart: this.#start,
      keys: this.decryptor?.keys,
    }
  }

  columnChunks(rowGroup: number): ColumnChunk[] {
    const { leaves } = this.schema().columns
    return this.use((footer) => footer.columnChunks(rowGroup)).map((chunk, index) => {
      const column = leaves[index]
      if (!chunk.statistics || !column) return chunk
      const statistics: ColumnChunk['statistics'] = { ...chunk.statistics }
      for (const side of ['min', 'max'] as const) {
        const key = chunk.statistics[side]
        if (key) statistics[side] = decodeBound(key, column, side)
      }
      return { ...chunk, statistics }
    })
  }

  /** The scan outlives `free()`. */
  scan(options: WasmScanOptions): { runtime: Runtime; scan: WasmScan } {
    return this.use((footer, runtime) => ({
      runtime,
      scan: footer.scan({ ...options, codecs: runtime.codecs }),
    }))
  }

  free(): void {
    const parsed = this.#parsed()
    parsed?.runtime.free(parsed.footer)
    this.#parsedIn = undefined
  }

  /** Lets go of wasm memory and of the file's buffer. Each later call parses the footer anew. */
  detach(): void {
    this.free()
    this.#detached = true
    const bytes = this.#bytes
    if (bytes.length * 4 < bytes.buffer.byteLength) this.#bytes = new Uint8Array(bytes)
  }

  use<T>(work: (footer: WasmFooter, runtime: Runtime) => T): T {
    const { runtime, footer } = this.#parsed() ?? this.#parse()
    try {
      return runtime.guard(() => work(footer, runtime))
    } finally {
      if (this.#detached) this.free()
    }
  }

  #ownBytes(): Uint8Array {
    if (this.#bytes.buffer.byteLength === 0) {
      throw new ParquetError(
        'FILE_CHANGED',
        "The file's buffer was transferred. Keep it, or open a copy.",
      )
    }
    return this.#bytes
  }

  #parsed(): { runtime: Runtime; footer: WasmFooter } | undefined {
    const runtime = this.#parsedIn?.get()
    return runtime && { runtime, footer: runtime.footers.get(this) as WasmFooter }
  }

  #parse(): { runtime: Runtime; footer: WasmFooter } {
    const bytes = this.#ownBytes()
    const runtime = this.#engine.runtime()
    const footer = runtime.guard(() => {
      const parsed = new runtime.bindings.Footer(bytes, this.#start, this.#limits)
      if (this.decryptor) parsed.setDecrypted?.(this.decryptor.flags())
      return parsed
    })
    runtime.footers.set(this, footer)
    this.#parsedIn = runtime.ref
    return { runtime, footer }
  }
}
