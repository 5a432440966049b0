import { ParquetError } from '../../base/error.js'
import type { WasmScan } from '../../engine/bindings.js'
import type { Runtime } from '../../engine/runtime.js'
import { type Input, readCounted, type Traffic } from '../../source/input.js'
import type { AnswerModule } from '../decryption/modules.js'
import type { LookAhead } from './look-ahead.js'

/** Answers one scan's Needs: through a look-ahead if the input is slow, and if not at once. */
export class Feeder {
  readonly #runtime: Runtime
  readonly #scan: WasmScan
  readonly #input: Input
  readonly #traffic: Traffic
  readonly #startLookAhead: (() => LookAhead) | undefined
  readonly #answerModule: AnswerModule | undefined
  #lookAhead: LookAhead | undefined
  #hintedCodecs = 0

  constructor(
    runtime: Runtime,
    scan: WasmScan,
    input: Input,
    traffic: Traffic,
    startLookAhead: (() => LookAhead) | undefined,
    answerModule: AnswerModule | undefined,
  ) {
    this.#runtime = runtime
    this.#scan = scan
    this.#input = input
    this.#traffic = traffic
    this.#startLookAhead = startLookAhead
    this.#answerModule = answerModule
    this.restart()
  }

  /** Drops all that has been fetched ahead. */
  restart(): void {
    this.#lookAhead?.close()
    this.#lookAhead = this.#startLookAhead?.()
  }

  lookAhead(shouldYield: () => boolean): void {
    this.#lookAhead?.advance(() => this.#answer(), shouldYield)
    const hinted = this.#scan.hintedCodecs()
    this.#runtime.codecs?.prefetch(hinted & ~this.#hintedCodecs)
    this.#hintedCodecs = hinted
  }

  /** Answers the current Need, at least in part, or returns a promise after which to step again. */
  feed(): Promise<void> | undefined {
    const wait = this.#answer()
    return wait && (this.#lookAhead?.during(wait) ?? wait)
  }

  /** Call it before any await and any return to the user. */
  pause(): void {
    this.#input.release?.()
  }

  /** Frees the scan too. */
  close(): void {
    this.#lookAhead?.close()
    this.#runtime.free(this.#scan)
  }

  #answer(): Promise<void> | undefined {
    const codec = this.#scan.needCodec()
    if (codec) return this.#runtime.codecs?.load(codec)
    const plaintext = this.#answerModule?.()
    if (plaintext) return this.#supply(plaintext)
    const input = this.#input
    const fileEnd = input.byteLength ?? Number.POSITIVE_INFINITY
    const start = this.#scan.needStart()
    const leastEnd = this.#scan.needEnd()
    if (leastEnd > fileEnd) {
      const error = new ParquetError(
        'TRUNCATED',
        `The footer points to data up to byte ${leastEnd}, but the file ends at ${fileEnd}. Get a new copy of the file.`,
        { offset: start },
      )
      // A stage that runs ahead must not fail the read before its turn.
      if (this.#lookAhead) return Promise.reject(error)
      throw error
    }
    const range = { start, end: Math.min(this.#scan.needLimit(), fileEnd) }
    const traffic = this.#traffic
    if (input.readInto) {
      traffic.requests++
      traffic.bytes += range.end - start
      input.readInto(this.#reserve(range.end - start), start)
      return undefined
    }
    const answer =
      this.#lookAhead?.take(range) ??
      (readCounted(input, range, { signal: undefined, traffic }) as Uint8Array)
    return this.#supply(answer)
  }

  #supply(answer: Uint8Array | Promise<void>): Promise<void> | undefined {
    if (!(answer instanceof Uint8Array)) return answer
    this.#reserve(answer.length).set(answer)
    return undefined
  }

  #reserve(length: number): Uint8Array {
    const address = this.#scan.supply(length) >>> 0
    return this.#runtime.bytes().subarray(address, address + length)
  }
}
