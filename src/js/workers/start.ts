// A read whose scans run in workers. The calling thread plans it and serves its bytes.

import type { Bytes } from '../base/types.js'
import type { WasmReadOptions } from '../engine/bindings.js'
import { Driver, type Producer } from '../file/scan/driver.js'
import { wrapMessage } from '../file/scan/message.js'
import { ProgressMeter } from '../file/scan/progress.js'
import type { Sink } from '../file/scan/sink.js'
import { describeRead, type Table, type Watchers } from '../file/scan/start.js'
import { hasDictionaries } from '../file/sinks/schema-message.js'
import { explainTranslated } from '../file/sinks/summaries.js'
import { type Crew, Schedule } from './schedule.js'
import { splitRead } from './split.js'

export function startOnWorkers(
  crew: Crew,
  table: Table,
  translated: WasmReadOptions,
  options: Watchers,
  sink: Sink,
): Driver {
  const { schema, totals } = describeRead(table, translated, options)
  const traffic = table.traffic ?? { bytes: 0, requests: 0 }
  const meter = new ProgressMeter(traffic, totals, options.onProgress)
  // Only one scan can merge dictionaries.
  const merges = sink.kind === 'whole' && hasDictionaries(schema)
  const schedule = new Schedule(table, crew, sink.kind === 'whole' ? 'whole' : 'batches', traffic)
  const groups = table.footer.rowGroups()

  const plan = async (): Promise<void> => {
    let chosen = translated.rowGroups ?? [...groups.keys()]
    // One job after another would each wait for its own indexes. A limit needs only the first.
    if (table.cache && translated.filter && !Number.isFinite(translated.limit)) {
      const { rowGroups } = await explainTranslated({ ...table, traffic }, translated, {
        signal: schedule.signal,
      })
      chosen = rowGroups.filter(({ prunedBy }) => !prunedBy).map(({ index }) => index)
    }
    schedule.begin(
      merges
        ? [{ ...translated, rowGroups: chosen }]
        : splitRead(translated, chosen, groups, crew.workers),
    )
  }
  return new Driver(new Relay(schedule, schema, plan, sink, meter), meter, options.signal)
}

/** Hands the workers' outputs to a sink. */
class Relay implements Producer {
  readonly resources: Schedule
  readonly #schema: Bytes
  readonly #sink: Sink
  readonly #meter: ProgressMeter
  #plan: (() => Promise<void>) | undefined

  constructor(
    schedule: Schedule,
    schema: Bytes,
    plan: () => Promise<void>,
    sink: Sink,
    meter: ProgressMeter,
  ) {
    this.resources = schedule
    this.#schema = schema
    this.#plan = plan
    this.#sink = sink
    this.#meter = meter
  }

  run(shouldYield: () => boolean): boolean | Promise<void> | undefined {
    const plan = this.#plan
    if (plan) {
      this.#plan = undefined
      this.#sink.schema?.(wrapMessage(this.#schema))
      return plan()
    }
    while (!shouldYield()) {
      const output = this.resources.take()
      if (!output || output instanceof Promise) return output ?? false
      if (output.type === 'batch') {
        this.#meter.rows += output.rows
        this.#sink.batch?.(wrapMessage(output.bytes), output.rows, this.#meter.fractionDone())
        return true
      }
      this.#sink.dictionary?.(wrapMessage(output.bytes), output.index)
    }
    return undefined
  }
}
