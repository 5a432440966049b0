import { STEP, type WasmScan } from '../../engine/bindings.js'
import type { Runtime } from '../../engine/runtime.js'
import type { Side } from '../../engine/sides.js'
import type { Producer } from './driver.js'
import type { Feeder } from './feeder.js'
import { WasmMessage } from './message.js'
import type { ProgressMeter } from './progress.js'
import type { Sink } from './sink.js'

/** Steps one scan: bytes from a feeder go in, and messages go out to a sink. */
export class Stepper implements Producer {
  readonly resources: Feeder
  readonly #runtime: Runtime
  readonly #scan: WasmScan
  readonly #sides: Side[]
  readonly #sink: Sink
  readonly #meter: ProgressMeter

  constructor(
    runtime: Runtime,
    scan: WasmScan,
    sides: Side[],
    feeder: Feeder,
    sink: Sink,
    meter: ProgressMeter,
  ) {
    this.resources = feeder
    this.#runtime = runtime
    this.#scan = scan
    this.#sides = sides
    this.#sink = sink
    this.#meter = meter
  }

  run(shouldYield: () => boolean): boolean | Promise<void> | undefined {
    try {
      return (
        this.#runtime.sides.link(this.#sides) ?? this.#runtime.guard(() => this.#step(shouldYield))
      )
    } finally {
      this.resources.pause()
    }
  }

  #step(shouldYield: () => boolean): boolean | Promise<void> | undefined {
    const scan = this.#scan
    const feeder = this.resources
    while (!shouldYield()) {
      const step = scan.step()
      if (step === STEP.need) {
        const wait = feeder.feed()
        if (wait) {
          feeder.lookAhead(shouldYield)
          if (!shouldYield()) return wait
          wait.catch(() => {})
        }
      } else if (step === STEP.pause) {
        feeder.lookAhead(shouldYield)
      } else if (step === STEP.pass) {
        feeder.restart()
      } else if (step === STEP.schema) {
        this.#sink.schema?.(this.#message(), scan)
      } else if (step === STEP.dictionary) {
        const index = scan.dictionaryIndex()
        this.#sink.dictionary?.(this.#message(), index)
      } else if (step === STEP.batch) {
        const rows = scan.batchRows()
        this.#meter.rows += rows
        this.#sink.batch?.(this.#message(), rows, this.#meter.fractionDone())
        // The fetching goes on while the user has the batch.
        feeder.lookAhead(shouldYield)
        return true
      } else {
        this.#sink.end?.(scan)
        return false
      }
    }
    return undefined
  }

  #message(): WasmMessage {
    return new WasmMessage(this.#runtime, this.#scan.segments())
  }
}
