// gzip and Brotli for the core module. Each is a module with a memory of its own, and
// src/codec_module.rs has their exports.

import { explainLoadFailure } from './failure.js'
import { LARGE_BYTES } from './runtime.js'

/** Parquet's ids. */
export const CODEC = { gzip: 2, brotli: 4 }

/** In place of an address. */
const NO_MEMORY = 0
const DAMAGED = 1

/** wasm-bindgen adds this import for references to JavaScript values, which a codec never holds. */
const IMPORTS = { './marquetry_bg.js': { __wbindgen_init_externref_table() {} } }

interface CodecExports {
  memory: WebAssembly.Memory
  supply(length: number): number
  decompress(codec: number, size: number): number
}

export class CodecModules {
  readonly #compile: (codec: number) => Promise<WebAssembly.Module>
  readonly #loading = new Map<number, Promise<WebAssembly.Module>>()
  readonly #modules = new Map<number, WebAssembly.Module>()
  readonly #instances = new Map<number, WebAssembly.Instance>()

  constructor(compile: (codec: number) => Promise<WebAssembly.Module>) {
    this.#compile = compile
  }

  /** A failure is not remembered, so a caller can try again. */
  load(codec: number): Promise<WebAssembly.Module> {
    const loading = this.#loading.get(codec) ?? this.#instantiate(codec)
    this.#loading.set(codec, loading)
    return loading
  }

  /** Starts on each codec whose id is a set bit. A failure waits for the read that needs it. */
  prefetch(bits: number): void {
    for (const codec of Object.values(CODEC)) {
      if ((bits >> codec) & 1) this.load(codec).catch(() => {})
    }
  }

  loadAll(): Promise<unknown> {
    return Promise.all(Object.values(CODEC).map((codec) => this.load(codec)))
  }

  /** Wasm calls this and the next method: see src/wasm/codecs.rs. */
  has(codec: number): boolean {
    return this.#modules.has(codec)
  }

  decompress(codec: number, input: Uint8Array, size: number): Uint8Array | false | undefined {
    const instance =
      this.#instances.get(codec) ??
      new WebAssembly.Instance(this.#modules.get(codec) as WebAssembly.Module, IMPORTS)
    // It is put back unless it traps or grows large, since wasm memory never shrinks.
    this.#instances.delete(codec)
    const { memory, supply, decompress } = instance.exports as unknown as CodecExports
    const room = supply(input.length) >>> 0
    if (room === NO_MEMORY) return undefined
    new Uint8Array(memory.buffer).set(input, room)
    const page = decompress(codec, size) >>> 0
    if (page === NO_MEMORY) return undefined
    if (memory.buffer.byteLength <= LARGE_BYTES) this.#instances.set(codec, instance)
    return page !== DAMAGED && new Uint8Array(memory.buffer, page, size)
  }

  async #instantiate(codec: number): Promise<WebAssembly.Module> {
    try {
      const module = await this.#compile(codec)
      const instance = await WebAssembly.instantiate(module, IMPORTS)
      if (!('decompress' in instance.exports)) throw new Error("it is not marquetry's module")
      this.#instances.set(codec, instance)
      this.#modules.set(codec, module)
      return module
    } catch (cause) {
      this.#loading.delete(codec)
      throw explainLoadFailure(cause)
    }
  }
}
