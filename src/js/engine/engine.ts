import { platform } from '#platform'
import { ParquetError } from '../error.js'
import type { WasmSource } from '../types.js'
import type { Glue } from './bindings.js'
import { compileModule, explainLoadFailure } from './compile.js'
import { Runtime } from './runtime.js'

/** A .wasm file and the glue generated with it. */
export interface Build {
  createGlue(): Glue
  locate(): URL
}

/** Compiles a build once, on first use, and keeps a live instance of it. */
export class Engine {
  readonly #build: Build
  #module: WebAssembly.Module | undefined
  #runtime: Runtime | undefined
  #loading: { wasm: WasmSource | undefined; done: Promise<void> } | undefined

  constructor(build: Build) {
    this.#build = build
  }

  /** A new `wasm` serves all later calls. A failure is not remembered, so a caller can try again. */
  load(wasm?: WasmSource): Promise<void> {
    const earlier = this.#loading
    if (earlier && (wasm === undefined || wasm === earlier.wasm)) return earlier.done
    if (wasm === undefined && this.#module) return Promise.resolve()
    const done = this.#instantiate(wasm).catch((cause: unknown) => {
      if (this.#loading?.done === done) this.#loading = undefined
      throw explainLoadFailure(cause)
    })
    this.#loading = { wasm, done }
    return done
  }

  /** The live instance; after a trap, a new one. */
  runtime(): Runtime {
    if (this.#runtime?.alive) return this.#runtime
    try {
      this.#module ??= this.#compileSync()
      const glue = this.#build.createGlue()
      this.#runtime = new Runtime(glue.bind(new WebAssembly.Instance(this.#module, glue.imports)))
      return this.#runtime
    } catch (cause) {
      throw explainLoadFailure(cause)
    }
  }

  async #instantiate(wasm: WasmSource | undefined): Promise<void> {
    const module = await compileModule(wasm === undefined ? this.#build.locate() : wasm)
    if (wasm === undefined && this.#module) return
    const glue = this.#build.createGlue()
    const instance = await WebAssembly.instantiate(module, glue.imports)
    // Any module instantiates if it imports nothing; the wrong one would only fail later.
    if (!('footer_new' in instance.exports)) throw new Error("it is not marquetry's module")
    this.#runtime = new Runtime(glue.bind(instance))
    this.#module = module
  }

  #compileSync(): WebAssembly.Module {
    const bytes = platform.files?.read(this.#build.locate())
    if (bytes) return new WebAssembly.Module(bytes)
    throw new ParquetError(
      'INIT',
      'The WebAssembly module is not loaded. Call `await init()` before readParquetSync().',
    )
  }
}
