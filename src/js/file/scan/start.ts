import { throwIfAborted } from '../../base/abort.js'
import type { ResolvedLimits } from '../../base/limits.js'
import type { ReadOptions } from '../../base/types.js'
import type { WasmReadOptions, WasmScan } from '../../engine/bindings.js'
import type { RangeCache } from '../../source/cache.js'
import type { Input, Traffic } from '../../source/input.js'
import { Prefetcher } from '../../source/prefetcher.js'
import type { Footer } from '../footer/footer.js'
import { Driver } from './driver.js'
import { Feeder } from './feeder.js'
import { WasmMessage } from './message.js'
import { ProgressMeter, type Totals } from './progress.js'
import type { Sink } from './sink.js'
import { Stepper } from './stepper.js'
import { translateOptions } from './translate.js'

/** All that the reads of one file share. */
export interface FileContext {
  input: Input
  /** For a slow input. */
  cache?: RangeCache | undefined
  footer: Footer
  limits: ResolvedLimits
  /** Set if the file was opened for a single read, whose progress then includes the open's bytes. */
  traffic?: Traffic | undefined
  /** Runs the scans elsewhere than on this thread. */
  executor?: { start: typeof startTranslated; close(): void }
}

export type ReadControls = Pick<ReadOptions, 'signal' | 'onProgress'>

const PREFETCH_BYTES = 16 * 2 ** 20
const PREFETCH_BYTES_FOR_WHOLE = 64 * 2 ** 20

/** `options` must have been checked. */
export function startScan(context: FileContext, options: ReadOptions, sink: Sink): Driver {
  throwIfAborted(options.signal)
  return (context.executor?.start ?? startTranslated)(
    context,
    translateOptions(context.footer, options),
    options,
    sink,
  )
}

/** Starts a scan on this thread. */
export function startTranslated(
  context: FileContext,
  translated: WasmReadOptions,
  controls: ReadControls,
  sink: Sink,
): Driver {
  const { input, cache, footer, traffic = { bytes: 0, requests: 0 } } = context
  const { runtime, scan } = footer.scan({
    ...translated,
    mergeDictionaries: sink.kind === 'whole',
    explain: sink.kind === 'plan',
    prefetch: cache !== undefined,
  })
  const budget = sink.kind === 'whole' ? PREFETCH_BYTES_FOR_WHOLE : PREFETCH_BYTES
  const feeder = new Feeder(
    runtime,
    scan,
    input,
    cache && new Prefetcher(cache, traffic, budget),
    traffic,
  )
  const totals = runtime.guard(() => findTotals(context, translated, controls, scan))
  const meter = new ProgressMeter(traffic, totals, controls.onProgress)
  return new Driver(new Stepper(runtime, scan, feeder, sink, meter), meter, controls.signal)
}

/** Gives the sink the schema of a read that runs elsewhere. It does not touch the source. */
export function describeRead(
  context: FileContext,
  translated: WasmReadOptions,
  controls: ReadControls,
  sink: Sink,
): { hasDictionaries: boolean; totals: Totals } {
  const { runtime, scan } = context.footer.scan({
    ...translated,
    mergeDictionaries: false,
    explain: false,
    prefetch: false,
  })
  try {
    return runtime.guard(() => {
      scan.step()
      sink.schema?.(new WasmMessage(runtime, scan.segments()), scan)
      const hasDictionaries = scan.dictionaryCount() > 0
      return { hasDictionaries, totals: findTotals(context, translated, controls, scan) }
    })
  } finally {
    runtime.free(scan)
  }
}

function findTotals(
  { footer, input, traffic }: FileContext,
  { offset, limit, rowGroups }: WasmReadOptions,
  { onProgress }: ReadControls,
  scan: WasmScan,
): Totals {
  const totalRows = scan.totalRows()
  if (totalRows === undefined) return {}
  if (!onProgress || offset > 0 || Number.isFinite(limit)) return { totalRows }
  let totalBytes = traffic?.bytes ?? 0
  if (!input.isDownloaded) {
    const all = Array(footer.rowGroupCount()).keys()
    for (const rowGroup of rowGroups ?? all) totalBytes += scan.storedBytes(rowGroup)
  }
  return { totalRows, totalBytes }
}
