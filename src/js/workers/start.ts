// A read whose parts run in workers. The calling thread plans it and does its I/O.

import type { WasmReadOptions } from '../engine/bindings.js'
import { joinParts, type Part } from '../file/parts/join.js'
import { splitRead } from '../file/parts/split.js'
import type { Producer } from '../file/scan/driver.js'
import type { ProgressMeter } from '../file/scan/progress.js'
import type { Sink } from '../file/scan/sink.js'
import { describeRead, type FileContext, startPart } from '../file/scan/start.js'
import { takePlan } from '../file/sinks/summaries.js'
import { createJob } from './job.js'
import type { PooledFile } from './pool.js'

const BUFFER_BYTES_PER_WORKER = 16 * 2 ** 20

export function startOnWorkers(
  file: PooledFile,
  shared: FileContext,
  translated: WasmReadOptions,
  meter: ProgressMeter,
  sink: Sink,
): Producer {
  const { hasDictionaries } = describeRead(shared, translated, meter, sink)
  const context = { ...shared, traffic: meter.traffic }
  const kind = sink.kind === 'whole' ? 'whole' : 'batches'
  const { workers } = file

  const listParts = async (signal: AbortSignal): Promise<Part[]> => {
    const rowGroups = await chooseRowGroups(context, translated, signal)
    return splitRead({ ...translated, rowGroups }, context.footer.rowGroups(), {
      concurrency: workers,
      mergesDictionaries: kind === 'whole' && hasDictionaries,
    }).map((options) => createJob(file, context, { options, kind }))
  }
  // Over HTTP, a second job for each worker fetches while the first decodes.
  const concurrency = context.input.readTail ? 2 * workers : workers
  const read = { listParts, concurrency, bufferBytes: workers * BUFFER_BYTES_PER_WORKER }
  return joinParts(read, sink, meter)
}

/** Prunes a slow source's row groups all at once, or each job would wait for its own indexes. */
async function chooseRowGroups(
  context: FileContext,
  options: WasmReadOptions,
  signal: AbortSignal,
): Promise<number[]> {
  // With a limit, the first row groups may be all that is needed.
  if (context.cache && options.filter && !Number.isFinite(options.limit)) {
    try {
      const { rowGroups } = await takePlan((sink) => startPart(context, options, signal, sink))
      return rowGroups.filter(({ prunedBy }) => !prunedBy).map(({ index }) => index)
    } catch {
      // The job that needs the failed range reports it, after the batches of the jobs before it.
    }
  }
  return options.rowGroups ?? [...context.footer.rowGroups().keys()]
}
