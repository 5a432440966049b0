// Decides how far a scan of a slow source runs ahead of its output. src/scan/planner.rs has the
// stages. Each gives hints of the bytes that the next will need, and may run ahead for as long as
// the next one's queue has room for them and its own bytes are at hand.

import { STAGE, STEP, type WasmScan } from '../../engine/bindings.js'
import type { RangeCache } from '../../source/cache.js'
import type { Range, Traffic } from '../../source/input.js'
import { type Hint, PrefetchQueue } from '../../source/prefetch-queue.js'

const INDEX_BYTES = 4 * 2 ** 20
const DATA_BYTES = 16 * 2 ** 20
/** A whole result is held anyway, so it may as well be fetched further ahead. */
const DATA_BYTES_FOR_WHOLE = 64 * 2 ** 20
/** For the rows that the filter has found, and the values that it keeps for the output. */
const SPAN_BYTES = 8 * 2 ** 20
/** If the read may stop early, the indexes of 4 row groups are fetched at first, then of 16. */
const WAVE_GROWTH = 4
/** A stage, and the fields of a `Hint`. */
const HINT_LENGTH = 7

export interface ReadShape {
  isWhole: boolean
  /** Under a filter and a limit, nothing tells how much of the file will be needed. */
  mayStopEarly: boolean
}

export class LookAhead {
  readonly #scan: WasmScan
  /** By the stage that reads from it. */
  readonly #queues: Record<number, PrefetchQueue>
  readonly #blockedStages = new Set<number>()
  #wave: number
  /** How many more row groups of this wave may have their indexes fetched. */
  #waveLeft: number
  #wake: (() => void) | undefined

  constructor(scan: WasmScan, cache: RangeCache, traffic: Traffic, shape: ReadShape) {
    const budget = shape.isWhole ? DATA_BYTES_FOR_WHOLE : DATA_BYTES
    this.#scan = scan
    this.#queues = {
      [STAGE.lookup]: new PrefetchQueue(cache, traffic, INDEX_BYTES, { isIndex: true }),
      [STAGE.filter]: new PrefetchQueue(cache, traffic, budget, shape),
      [STAGE.decode]: new PrefetchQueue(cache, traffic, budget),
    }
    this.#wave = shape.mayStopEarly ? 1 : Number.POSITIVE_INFINITY
    this.#waveLeft = this.#wave
  }

  /** Runs the stages ahead, and starts the requests. `feed` answers a need, or gives a promise. */
  advance(feed: () => Promise<void> | undefined, shouldYield: () => boolean): void {
    // The scan has come to a row group beyond the last wave.
    if (this.#takeHints() === STAGE.lookup) {
      this.#wave *= WAVE_GROWTH
      this.#waveLeft = this.#wave
    }
    for (let stage = STAGE.statistics; stage < STAGE.decode; stage++) {
      while (this.#mayRun(stage) && !shouldYield()) {
        const step = this.#scan.runAhead(stage)
        if (this.#takeHints() && stage === STAGE.statistics) this.#waveLeft--
        if (step === STEP.end) break
        const wait = step === STEP.need && feed()
        if (wait) this.#block(stage, wait)
      }
    }
    for (const queue of Object.values(this.#queues)) queue.pump()
  }

  /** The start of the scan's current need, or a promise after which to ask again. */
  take(range: Range): Uint8Array | Promise<void> {
    this.#takeHints()
    const [stage = 0, sequence = 0, column = 0] = this.#scan.needConsumer()
    const queue = this.#queues[stage] as PrefetchQueue
    const answer = queue.take({ sequence, column }, range)
    queue.pump()
    return answer
  }

  /** Settles as `wait` does, or sooner if a stage can run ahead again. */
  during(wait: Promise<void>): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#wake = resolve
      wait.then(resolve, reject)
    })
  }

  close(): void {
    for (const queue of Object.values(this.#queues)) queue.releaseBefore(Number.POSITIVE_INFINITY)
  }

  #mayRun(stage: number): boolean {
    if (this.#blockedStages.has(stage) || !this.#queues[stage + 1]?.hasRoom()) return false
    if (stage === STAGE.statistics) return this.#waveLeft > 0
    return stage !== STAGE.filter || this.#scan.spanBytes() < SPAN_BYTES
  }

  /** After a failure the stage stays blocked. The scan meets it in its turn, after the rows before. */
  #block(stage: number, wait: Promise<void>): void {
    this.#blockedStages.add(stage)
    const resume = (): void => {
      this.#blockedStages.delete(stage)
      this.#wake?.()
    }
    wait.then(resume, () => {})
  }

  /** One step gives hints for one stage. Returns that stage, if there are any. */
  #takeHints(): number | undefined {
    const numbers = this.#scan.takeHints()
    if (!numbers) return undefined
    const hints: Hint[] = []
    for (let at = 0; at < numbers.length; at += HINT_LENGTH) {
      const [sequence = 0, column = 0, start = 0, end = 0, firstRow = 0, endRow = 0] =
        numbers.subarray(at + 1, at + HINT_LENGTH)
      hints.push({ sequence, column, start, end, firstRow, endRow })
    }
    this.#queues[numbers[0] as number]?.add(hints)
    return numbers[0]
  }
}
