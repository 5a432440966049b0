import type { WasmScan } from '../engine/bindings.js'
import type { Runtime } from '../engine/runtime.js'
import { ParquetError } from '../error.js'
import type { Input } from '../source/input.js'

/** Answers one scan's Needs from an input. */
export class Feeder {
  bytes = 0
  requests = 0
  readonly #runtime: Runtime
  readonly #scan: WasmScan
  readonly #input: Input
  #arrived: Uint8Array | undefined

  constructor(runtime: Runtime, scan: WasmScan, input: Input) {
    this.#runtime = runtime
    this.#scan = scan
    this.#input = input
  }

  /** Answers the current Need, or returns a promise after which `resume()` does. */
  feed(): Promise<void> | undefined {
    const input = this.#input
    const start = this.#scan.needStart()
    const leastEnd = this.#scan.needEnd()
    if (leastEnd > input.byteLength) {
      throw new ParquetError(
        'TRUNCATED',
        `The footer points to data up to byte ${leastEnd}, but the file ends at ${input.byteLength}. Get a new copy of the file.`,
        { offset: start },
      )
    }
    const end = Math.min(this.#scan.needLimit(), input.byteLength)
    this.requests++
    if (input.readInto) {
      input.readInto(this.#reserve(end - start), start)
      return undefined
    }
    const answer = input.read(start, end)
    if (answer instanceof Uint8Array) {
      this.#reserve(answer.length).set(answer)
      return undefined
    }
    // The scan may be freed by the time they arrive, so this must not touch it.
    return answer.then((bytes) => {
      this.#arrived = bytes
    })
  }

  resume(): void {
    const arrived = this.#arrived
    if (!arrived) return
    this.#arrived = undefined
    this.#reserve(arrived.length).set(arrived)
  }

  release(): void {
    this.#input.release?.()
  }

  #reserve(length: number): Uint8Array {
    const address = this.#scan.supply(length) >>> 0
    this.bytes += length
    return this.#runtime.bytes().subarray(address, address + length)
  }
}
