// gzip and Brotli for the core module. Each is a module with a memory of its own, and
// src/codec_module.rs has their exports.

import { loadError } from './failure.js'
import type { ModuleName, Modules } from './modules.js'
import { LARGE_BYTES } from './runtime.js'

/** By Parquet's ids. */
const NAMES = new Map<number, ModuleName>([
  [2, 'gzip'],
  [4, 'brotli'],
])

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
  readonly #modules: Modules
  readonly #instances = new Map<number, WebAssembly.Instance>()
  readonly #loaded = new Map<number, WebAssembly.Module>()

  constructor(modules: Modules) {
    this.#modules = modules
  }

  async load(codec: number): Promise<void> {
    if (this.has(codec)) return
    const name = NAMES.get(codec) as ModuleName
    const instance = await this.#modules.instantiate(name, IMPORTS)
    if (!('decompress' in instance.exports)) throw loadError("it is not marquetry's module", {})
    this.#instances.set(codec, instance)
    this.#loaded.set(codec, await this.#modules.load(name))
  }

  /** Starts on each codec whose id is a set bit. A failure waits for the read that needs it. */
  prefetch(bits: number): void {
    for (const codec of NAMES.keys()) if ((bits >> codec) & 1) this.load(codec).catch(() => {})
  }

  loadAll(): Promise<unknown> {
    return Promise.all([...NAMES.keys()].map((codec) => this.load(codec)))
  }

  /** Wasm calls this and the next method: see src/wasm/codecs.rs. */
  has(codec: number): boolean {
    return this.#loaded.has(codec)
  }

  decompress(codec: number, input: Uint8Array, size: number): Uint8Array | false | undefined {
    const instance =
      this.#instances.get(codec) ??
      new WebAssembly.Instance(this.#loaded.get(codec) as WebAssembly.Module, IMPORTS)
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
}
