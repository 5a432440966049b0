import { platform } from '#platform'
import type { ErrorDetails } from '../base/error.js'
import type { Bytes, WasmSource } from '../base/types.js'
import type { Glue } from './bindings.js'
import { type Asset, compileModule, loadAsset } from './compile.js'
import { explainLoadFailure, notLoadedError } from './failure.js'
import { Runtime, type RuntimeRef, type Supply } from './runtime.js'
import type { Side } from './sides.js'

/** An entry's modules, and the glue generated with them. */
export interface Build extends Pick<Asset, 'importEmbedded'>, Supply {
  createGlue(): Glue
  /** The whole module. */
  locate(): URL
  /** A smaller one, without side modules and `codecs`. The embedded module lacks only the latter. */
  locateCore(): URL
}

/** Compiles a build once, on first use, and keeps a live instance of it. */
export class Engine {
  readonly #build: Build
  #wantsCore = false
  #module: WebAssembly.Module | undefined
  #runtime: RuntimeRef | undefined
  #loading: { wasm: WasmSource | undefined; done: Promise<void> } | undefined

  constructor(build: Build) {
    this.#build = build
  }

  /** Loads all that a synchronous read may need. */
  async init(wasm?: WasmSource): Promise<void> {
    await this.load(wasm, true)
    const { codecs, sides } = this.runtime()
    await Promise.all([codecs?.loadAll(), sides.link(sides.missing)])
  }

  /** A new `wasm` serves all later calls. A failure is not remembered, so a caller can try again. */
  load(wasm?: WasmSource, needsAll = false): Promise<void> {
    const earlier = this.#loading
    if (earlier && (wasm === undefined || wasm === earlier.wasm)) return earlier.done
    if (wasm === undefined && this.#module) return Promise.resolve()
    const loading = wasm === undefined ? this.#loadDefault(needsAll) : this.#loadGiven(wasm)
    const done = loading.catch((cause: unknown) => {
      if (this.#loading?.done === done) this.#loading = undefined
      throw explainLoadFailure(cause)
    })
    this.#loading = { wasm, done }
    return done
  }

  /** Starts on the side modules that a read will need, beside the core and the footer. */
  prefetch(sides: Side[]): void {
    const missing = this.#runtime?.get()?.sides.missing
    for (const side of sides) {
      if (missing?.has(side) ?? this.#wantsCore) this.#build.modules.prefetch(side)
    }
  }

  /** The live instance, or a new one if that has trapped or been dropped. */
  runtime(): Runtime {
    try {
      const build = this.#build
      const runtime =
        this.#runtime?.get() ?? Runtime.start(this.module(), build.createGlue(), build)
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

  #loadDefault(needsAll: boolean): Promise<void> {
    const { locate, locateCore, importEmbedded } = this.#build
    // A server has no download to save. A site may have deployed only the whole module.
    this.#wantsCore = !needsAll && !platform.files
    const locations = this.#wantsCore ? [locateCore, locate] : [locate]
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
    this.#runtime = new Runtime(glue, instance, this.#build).ref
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
