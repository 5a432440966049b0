// A read whose parts run in workers. The calling thread plans it and does its I/O.

import type { WasmOutputField, WasmReadOptions } from '../engine/bindings.js'
import { fullEngine, modules } from '../engine/full.js'
import { DictionaryMerger } from '../file/parts/dictionaries.js'
import { forwardTo, freesBatches, joinParts } from '../file/parts/join.js'
import type { PartScan } from '../file/parts/part.js'
import { planParts } from '../file/parts/plan.js'
import type { Producer } from '../file/scan/driver.js'
import type { ProgressMeter } from '../file/scan/progress.js'
import type { Sink } from '../file/scan/sink.js'
import { describeRead, type FileContext } from '../file/scan/start.js'
import type { Traffic } from '../source/input.js'
import { createJob } from './job.js'
import { keepProcessAlive, type PooledFile, registerFile } from './pool.js'
import type { JobSpec } from './protocol.js'

const BUFFER_BYTES_PER_WORKER = 16 * 2 ** 20

/** Lets a file's scans run on up to so many workers. */
export function shareFile({ footer, input, limits }: FileContext, workers: number): PooledFile {
  return registerFile({
    workers,
    module: () => fullEngine.module(),
    modules,
    share: () => ({ ...footer.copy(), byteLength: input.byteLength, limits }),
  })
}

export function startOnWorkers(
  file: PooledFile,
  shared: FileContext,
  translated: WasmReadOptions,
  meter: ProgressMeter,
  sink: Sink,
): Producer {
  let fields: WasmOutputField[] = []
  const { hasDictionaries } = describeRead(shared, translated, meter, {
    kind: sink.kind,
    schema(message, output) {
      fields = output.fields()
      sink.schema?.(message, output)
    },
  })
  const context = { ...shared, traffic: meter.traffic }
  const { workers } = file
  const isWhole = sink.kind === 'whole'
  const merges = isWhole && hasDictionaries
  const plan = planParts(context, translated, { fields, threads: workers, merges })
  const { filter, offset, limit } = translated
  const keepsUnused = !filter && offset === 0 && !Number.isFinite(limit)
  const merger =
    merges && plan.isSplit
      ? new DictionaryMerger(fields, keepsUnused, context.limits.outputBytes)
      : undefined
  const createScan = bindJob(file, context, {
    kind: isWhole && !merger ? 'whole' : 'batches',
    recycles: freesBatches(sink),
  })
  const read = {
    listParts: plan.listParts.bind(undefined, createScan),
    slice: plan.slice,
    // Over HTTP, a second job for each worker fetches while the first decodes.
    concurrency: context.input.readTail ? 2 * workers : workers,
    bufferBytes: workers * BUFFER_BYTES_PER_WORKER,
    awaited: keepProcessAlive,
  }
  return joinParts(read, forwardTo(sink, meter, merger && { merger, fields }))
}

/** Not a closure above, which would keep the sink, and so a dropped read, alive. */
function bindJob(
  file: PooledFile,
  context: FileContext & { traffic: Traffic },
  spec: Pick<JobSpec, 'kind' | 'recycles'>,
): (options: WasmReadOptions) => PartScan {
  return (options) => createJob(file, context, { ...spec, options })
}
