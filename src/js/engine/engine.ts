import { platform } from '#platform'
import type { ErrorDetails } from '../base/error.js'
import type { Bytes, WasmSource } from '../base/types.js'
import type { Glue } from './bindings.js'
import type { CodecModules } from './codecs.js'
import { type Asset, compileModule, loadAsset } from './compile.js'
import { explainLoadFailure, notLoadedError } from './failure.js'
import { Runtime, type RuntimeRef } from './runtime.js'

/** An entry's modules, and the glue generated with them. */
export interface Build extends Pick<Asset, 'importEmbedded'> {
  createGlue(): Glue
  /** The module with all of the entry's codecs. */
  locate(): URL
  /** A smaller one without `codecs`, which the embedded module lacks too. */
  locateCore?: () => URL
  codecs?: CodecModules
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

  /** Loads all that a synchronous read may need. */
  async init(wasm?: WasmSource): Promise<void> {
    await this.load(wasm, true)
    await this.runtime().codecs?.loadAll()
  }

  /** A new `wasm` serves all later calls. A failure is not remembered, so a caller can try again. */
  load(wasm?: WasmSource, needsAllCodecs = false): Promise<void> {
    const earlier = this.#loading
    if (earlier && (wasm === undefined || wasm === earlier.wasm)) return earlier.done
    if (wasm === undefined && this.#module) return Promise.resolve()
    const loading = wasm === undefined ? this.#loadDefault(needsAllCodecs) : this.#loadGiven(wasm)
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
      const { createGlue, codecs } = this.#build
      const runtime = this.#runtime?.get() ?? Runtime.start(this.module(), createGlue(), codecs)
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

  #loadDefault(needsAllCodecs: boolean): Promise<void> {
    const { locate, locateCore, importEmbedded } = this.#build
    // A server has no download to save. A site may have deployed only the module with all codecs.
    const wantsCore = locateCore && !needsAllCodecs && !platform.files
    const locations = wantsCore ? [locateCore, locate] : [locate]
    return loadAsset({ locations, importEmbedded }, (module) => this.#instantiateIfFirst(module))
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
    this.#runtime = new Runtime(glue, instance, this.#build.codecs).ref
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
    throw notLoadedError(details)
  }
}
