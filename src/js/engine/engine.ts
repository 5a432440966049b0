import { platform } from '#platform'
import { type ErrorDetails, ParquetError } from '../base/error.js'
import type { Bytes, WasmSource } from '../base/types.js'
import type { Glue } from './bindings.js'
import { compileEmbedded, compileModule } from './compile.js'
import { explainLoadFailure, explainUnsupported } from './failure.js'
import { Runtime, type RuntimeRef } from './runtime.js'

/** A .wasm file and the glue generated with it. */
export interface Build {
  createGlue(): Glue
  locate(): URL
  /** The same module inside a script, for when a bundler has left the .wasm file behind. */
  importEmbedded: (() => Promise<{ default: string }>) | undefined
}

/** Compiles a build once, on first use, and keeps a live instance of it. */
export class Engine {
  readonly #build: Build
  #module: WebAssembly.Module | undefined
  #runtime: RuntimeRef | undefined
  #loading: { wasm: WasmSource | undefined; done: Promise<void> } | undefined

  constructor(build: Build) {
    this.#build = build
  }

  /** A new `wasm` serves all later calls. A failure is not remembered, so a caller can try again. */
  load(wasm?: WasmSource): Promise<void> {
    const earlier = this.#loading
    if (earlier && (wasm === undefined || wasm === earlier.wasm)) return earlier.done
    if (wasm === undefined && this.#module) return Promise.resolve()
    const loading = wasm === undefined ? this.#loadDefault() : this.#loadGiven(wasm)
    const done = loading.catch((cause: unknown) => {
      if (this.#loading?.done === done) this.#loading = undefined
      throw explainLoadFailure(cause)
    })
    this.#loading = { wasm, done }
    return done
  }

  /** The live instance, or a new one if that has trapped or been dropped. */
  runtime(): Runtime {
    try {
      const runtime = this.#runtime?.get() ?? Runtime.start(this.module(), this.#build.createGlue())
      this.#runtime = runtime.ref
      return runtime
    } catch (cause) {
      throw explainLoadFailure(cause)
    }
  }

  module(): WebAssembly.Module {
    this.#module ??= this.#compileSync()
    return this.#module
  }

  async #loadGiven(wasm: WasmSource): Promise<void> {
    await this.#instantiate(await compileModule(wasm))
  }

  async #loadDefault(): Promise<void> {
    try {
      await this.#instantiateIfFirst(await compileModule(this.#build.locate()))
    } catch (cause) {
      const unsupported = explainUnsupported(cause)
      if (unsupported || !this.#build.importEmbedded) throw unsupported ?? cause
      try {
        const embedded = await this.#build.importEmbedded()
        await this.#instantiateIfFirst(await compileEmbedded(embedded.default))
      } catch (second) {
        // The first failure names the file that is missing.
        throw explainUnsupported(second) ?? cause
      }
    }
  }

  /** A synchronous read or `init(wasm)` may have brought a module meanwhile. */
  async #instantiateIfFirst(module: WebAssembly.Module): Promise<void> {
    if (!this.#module) await this.#instantiate(module)
  }

  async #instantiate(module: WebAssembly.Module): Promise<void> {
    const glue = this.#build.createGlue()
    const instance = await WebAssembly.instantiate(module, glue.imports)
    // Any module instantiates if it imports nothing; the wrong one would only fail later.
    if (!('footer_new' in instance.exports)) throw new Error("it is not marquetry's module")
    this.#runtime = new Runtime(glue, instance).ref
    this.#module = module
  }

  #compileSync(): WebAssembly.Module {
    let bytes: Bytes | undefined
    let details: ErrorDetails = {}
    try {
      bytes = platform.files?.read(this.#build.locate())
    } catch (cause) {
      // A server bundle without the .wasm file, which init() can do without.
      details = { cause }
    }
    if (bytes) return new WebAssembly.Module(bytes)
    throw new ParquetError(
      'INIT',
      'The WebAssembly module is not loaded. Call `await init()` before readParquetSync().',
      details,
    )
  }
}
