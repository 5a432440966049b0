import { describeCause, quote } from '../base/describe.js'
import { ParquetError } from '../base/error.js'
import type { Bindings, Glue, WasmFailure, WasmFooter } from './bindings.js'
import type { CodecModules } from './codecs.js'
import type { Modules } from './modules.js'
import { Sides } from './sides.js'

/** Where an instance of a core module gets what it lacks. */
export interface Supply {
  modules: Modules
  codecs?: CodecModules
}

/** Wasm memory never shrinks, so an instance that has grown past this is dropped once it is idle. */
export const LARGE_BYTES = 64 * 2 ** 20
/** Long enough that a loop of reads keeps its instance, and need not grow a new one each time. */
const IDLE_MILLISECONDS = 1000

/**
 * How the engine and open files refer to an instance. It turns weak when the instance is large and
 * idle, so that only unfinished scans keep it from being collected.
 */
export class RuntimeRef {
  readonly #weak: WeakRef<Runtime>
  #strong: Runtime | undefined
  #timer: ReturnType<typeof setTimeout> | undefined

  constructor(runtime: Runtime) {
    this.#weak = new WeakRef(runtime)
    this.#strong = runtime
  }

  /** Nothing if the instance has been collected, or has trapped. */
  get(): Runtime | undefined {
    const runtime = this.#strong ?? this.#weak.deref()
    return runtime?.alive ? runtime : undefined
  }

  weakenWhenIdle(): void {
    this.#strong = this.get()
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => {
      this.#strong = undefined
    }, IDLE_MILLISECONDS)
    // A browser's timer is a number.
    this.#timer.unref?.()
  }
}

/** One wasm instance. After a trap its state is unknown, so nothing calls into it again. */
export class Runtime {
  readonly bindings: Bindings
  /** Set if the module leaves out codecs that its entry reads. */
  readonly codecs: CodecModules | undefined
  readonly sides: Sides
  readonly ref: RuntimeRef = new RuntimeRef(this)
  /** By owner. They are kept here because each of them keeps the whole instance alive. */
  readonly footers = new WeakMap<object, WasmFooter>()
  alive = true
  #trap: unknown
  #bytes: Uint8Array = new Uint8Array()
  #words: Uint32Array = new Uint32Array()

  constructor(glue: Glue, instance: WebAssembly.Instance, { modules, codecs }: Supply) {
    // wasm-bindgen's finalizers call its `free` exports directly, so the guard has to be in those.
    const exports = { ...instance.exports }
    for (const [name, free] of Object.entries(exports)) {
      if (!/^__wbg_\w+_free$/.test(name)) continue
      exports[name] = (...args: unknown[]) =>
        this.free({ free: () => (free as (...args: unknown[]) => void)(...args) })
    }
    this.bindings = glue.bind({ exports })
    this.codecs = this.bindings.hasAllCodecs() ? undefined : codecs
    this.sides = new Sides(instance.exports, modules)
  }

  static start(module: WebAssembly.Module, glue: Glue, supply: Supply): Runtime {
    const runtime = new Runtime(glue, new WebAssembly.Instance(module, glue.imports), supply)
    runtime.sides.linkCompiled()
    return runtime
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
    } finally {
      if (this.bytes().length > LARGE_BYTES) this.ref.weakenWhenIdle()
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
