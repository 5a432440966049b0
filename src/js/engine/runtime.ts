import { describeCause, quote } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import type { Bindings, Glue, WasmFailure } from './bindings.js'

/** One wasm instance. After a trap its state is unknown, so nothing calls into it again. */
export class Runtime {
  readonly bindings: Bindings
  alive = true
  #trap: unknown
  #bytes: Uint8Array = new Uint8Array()
  #words: Uint32Array = new Uint32Array()

  constructor(bindings: Bindings) {
    this.bindings = bindings
  }

  static start(module: WebAssembly.Module, glue: Glue): Runtime {
    return new Runtime(glue.bind(new WebAssembly.Instance(module, glue.imports)))
  }

  /** All of wasm memory. Growth empties a view, so keep none across a call into wasm. */
  bytes(): Uint8Array {
    if (this.#bytes.length === 0) this.#bytes = new Uint8Array(this.bindings.memory.buffer)
    return this.#bytes
  }

  words(): Uint32Array {
    if (this.#words.length === 0) this.#words = new Uint32Array(this.bindings.memory.buffer)
    return this.#words
  }

  /** Runs code that calls into wasm, so that all it can throw is a `ParquetError`. */
  guard<T>(work: () => T): T {
    if (!this.alive) throw this.#trapError()
    try {
      return work()
    } catch (thrown) {
      if (thrown instanceof ParquetError) throw thrown
      if (isFailure(thrown)) throw convertFailure(thrown)
      // A trap, a stack overflow or an exception that unwound through Rust's frames.
      this.alive = false
      this.#trap = thrown
      throw this.#trapError()
    }
  }

  free(owned: { free(): void }): void {
    try {
      this.guard(() => owned.free())
    } catch {
      // The instance is dead, and its memory goes with it.
    }
  }

  #trapError(): ParquetError {
    return new ParquetError(
      'INTERNAL',
      `The decoder crashed (${describeCause(this.#trap)}). This is a bug in marquetry: please report it. The next call starts a new decoder.`,
      { cause: this.#trap },
    )
  }
}

function isFailure(thrown: unknown): thrown is WasmFailure {
  return !(thrown instanceof Error) && typeof (thrown as WasmFailure | undefined)?.code === 'string'
}

function convertFailure(failure: WasmFailure): ParquetError {
  const { code, message, column, rowGroup } = failure
  const places: string[] = []
  if (column !== undefined) places.push(`column ${quote(column)}`)
  if (rowGroup !== undefined) places.push(`row group ${rowGroup}`)
  const text = places.length > 0 ? `In ${places.join(', ')}: ${message}` : message
  return new ParquetError(code, text, failure)
}
