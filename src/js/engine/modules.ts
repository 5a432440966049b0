// What a core module leaves out, and a read loads when it needs it: codecs, and side modules.

import { explainLoadFailure } from './failure.js'
import type { Side } from './sides.js'

export type ModuleName = 'gzip' | 'brotli' | Side

/** Compiles each module once. */
export class Modules {
  readonly compiled = new Map<ModuleName, WebAssembly.Module>()
  readonly #loading = new Map<ModuleName, Promise<WebAssembly.Module>>()
  readonly #compile: (name: ModuleName) => Promise<WebAssembly.Module>

  constructor(compile: (name: ModuleName) => Promise<WebAssembly.Module>) {
    this.#compile = compile
  }

  /** A failure is not remembered, so a caller can try again. */
  load(name: ModuleName): Promise<WebAssembly.Module> {
    const loading = this.#loading.get(name) ?? this.#start(name)
    this.#loading.set(name, loading)
    return loading
  }

  /** A failure waits for the read that needs the module. */
  prefetch(name: ModuleName): void {
    this.load(name).catch(() => {})
  }

  /** Asynchronous, since Chrome before 115 lets a page instantiate only a tiny module at once. */
  async instantiate(name: ModuleName, imports: WebAssembly.Imports): Promise<WebAssembly.Instance> {
    return WebAssembly.instantiate(await this.load(name), imports).catch((cause: unknown) => {
      throw explainLoadFailure(cause)
    })
  }

  async #start(name: ModuleName): Promise<WebAssembly.Module> {
    try {
      const module = await this.#compile(name)
      this.compiled.set(name, module)
      return module
    } catch (cause) {
      this.#loading.delete(name)
      throw explainLoadFailure(cause)
    }
  }
}
