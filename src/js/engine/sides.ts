// Side modules hold the code of features that many pages never use. Each shares the memory of one
// instance of a core module, and fills slots of its function table. scripts/build/sides.js says which
// functions they have.

import { GEOMETRY_OUTPUT, type WasmReadOptions } from './bindings.js'
import type { Modules } from './modules.js'

export type Side = 'decryption' | 'filter' | 'geometry' | 'order'

/** A read's options as a user gives them, or translated. Only the latter tell of geometry. */
interface Wants extends Pick<WasmReadOptions, 'geometries' | 'hasBox'> {
  decryption?: unknown
  filter?: unknown
  take?: unknown
  orderBy?: unknown
}

/** The side modules that a read must have. */
export function listSides(options: Wants): Side[] {
  const sides: Side[] = []
  if (options.decryption) sides.push('decryption')
  if (options.filter) sides.push('filter')
  if (options.take || options.orderBy) sides.push('order')
  if (options.hasBox || options.geometries?.some(({ output }) => output !== GEOMETRY_OUTPUT.stored))
    sides.push('geometry')
  return sides
}

/** The side modules of one instance. */
export class Sides {
  /** Those that the instance lacks. A whole module lacks none. */
  readonly missing = new Set<Side>()
  readonly #imports: WebAssembly.Imports
  readonly #modules: Modules

  constructor(exports: WebAssembly.Exports, modules: Modules) {
    for (const name in exports) {
      const [, side] = name.split('side:')
      if (side) this.missing.add(side as Side)
    }
    this.#imports = { core: exports }
    this.#modules = modules
  }

  /** Returns a promise if one of them is not there yet. */
  link(sides: Iterable<Side>): Promise<void> | undefined {
    const waits = [...sides].flatMap((side) => (this.missing.has(side) ? this.#link(side) : []))
    return waits.length > 0 ? Promise.all(waits).then(() => {}) : undefined
  }

  /** For an instance that replaces another, and must serve a synchronous read as that did. */
  linkCompiled(): void {
    for (const side of this.missing) {
      const module = this.#modules.compiled.get(side)
      if (!module) continue
      new WebAssembly.Instance(module, this.#imports)
      this.missing.delete(side)
    }
  }

  async #link(side: Side): Promise<void> {
    await this.#modules.instantiate(side, this.#imports)
    this.missing.delete(side)
  }
}
