import { ParquetError } from '../../base/error.js'
import type { WasmScan } from '../../engine/bindings.js'
import type { Runtime } from '../../engine/runtime.js'
import { type Input, readCounted, type Traffic } from '../../source/input.js'
import type { Lane, Prefetcher } from '../../source/prefetcher.js'

/** A lane takes three numbers, and a hint is a lane and a range. */
const LANE_LENGTH = 3
const HINT_LENGTH = 5

/** Answers one scan's Needs: from a prefetcher if the input is slow, and if not from the input. */
export class Feeder {
  readonly traffic: Traffic
  readonly #runtime: Runtime
  readonly #scan: WasmScan
  readonly #input: Input
  readonly #prefetcher: Prefetcher | undefined

  constructor(
    runtime: Runtime,
    scan: WasmScan,
    input: Input,
    prefetcher: Prefetcher | undefined,
    traffic: Traffic,
  ) {
    this.#runtime = runtime
    this.#scan = scan
    this.#input = input
    this.#prefetcher = prefetcher
    this.traffic = traffic
  }

  /** Answers the current Need, at least in part, or returns a promise after which it can. */
  feed(): Promise<void> | undefined {
    const input = this.#input
    const fileEnd = input.byteLength ?? Number.POSITIVE_INFINITY
    const start = this.#scan.needStart()
    const leastEnd = this.#scan.needEnd()
    if (leastEnd > fileEnd) {
      throw new ParquetError(
        'TRUNCATED',
        `The footer points to data up to byte ${leastEnd}, but the file ends at ${fileEnd}. Get a new copy of the file.`,
        { offset: start },
      )
    }
    const range = { start, end: Math.min(this.#scan.needLimit(), fileEnd) }
    const { traffic } = this
    if (input.readInto) {
      traffic.requests++
      traffic.bytes += range.end - start
      input.readInto(this.#reserve(range.end - start), start)
      return undefined
    }
    const prefetcher = this.#prefetcher
    const answer = prefetcher
      ? prefetcher.take(this.#passHints(prefetcher, true), range)
      : (readCounted(input, range, { signal: undefined, traffic }) as Uint8Array)
    prefetcher?.pump()
    if (!(answer instanceof Uint8Array)) return answer
    this.#reserve(answer.length).set(answer)
    return undefined
  }

  /** Call it before any await and any return to the user. */
  pause(): void {
    this.#input.release?.()
  }

  /** Keeps the fetching going while the user has a batch. */
  fetchAhead(): void {
    if (!this.#prefetcher) return
    this.#passHints(this.#prefetcher, false)
    this.#prefetcher.pump()
  }

  /** Frees the scan too. */
  close(): void {
    this.#prefetcher?.close()
    this.#runtime.free(this.#scan)
  }

  /** Returns the lane of the current Need. */
  #passHints(prefetcher: Prefetcher, hasNeed: boolean): Lane {
    const numbers = this.#scan.takeHints(hasNeed)
    const at = (index: number): number => numbers[index] as number
    const laneAt = (index: number): Lane => ({
      stage: at(index),
      epoch: at(index + 1),
      column: at(index + 2),
    })
    for (let index = LANE_LENGTH; index < numbers.length; index += HINT_LENGTH) {
      prefetcher.hint(laneAt(index), {
        start: at(index + LANE_LENGTH),
        end: at(index + LANE_LENGTH + 1),
      })
    }
    return laneAt(0)
  }

  #reserve(length: number): Uint8Array {
    const address = this.#scan.supply(length) >>> 0
    return this.#runtime.bytes().subarray(address, address + length)
  }
}
