import { throwIfAborted } from '../../base/abort.js'
import type { ResolvedLimits } from '../../base/limits.js'
import type { Bytes, ReadOptions } from '../../base/types.js'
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
export interface Table {
  input: Input
  /** For a slow input. */
  cache?: RangeCache | undefined
  footer: Footer
  limits: ResolvedLimits
  /** What the open cost, if the one read of the file is to count that as its own. */
  traffic?: Traffic | undefined
  /** Runs the scans elsewhere. */
  delegate?: typeof startTranslated
}

export type Watchers = Pick<ReadOptions, 'signal' | 'onProgress'>

const PREFETCH_BYTES = 16 * 2 ** 20
const PREFETCH_BYTES_FOR_WHOLE = 64 * 2 ** 20

/** `options` must have been checked. */
export function startScan(table: Table, options: ReadOptions, sink: Sink): Driver {
  throwIfAborted(options.signal)
  return (table.delegate ?? startTranslated)(
    table,
    translateOptions(table.footer, options),
    options,
    sink,
  )
}

/** Starts a scan on this thread. */
export function startTranslated(
  table: Table,
  translated: WasmReadOptions,
  options: Watchers,
  sink: Sink,
): Driver {
  const { input, cache, footer, traffic = { bytes: 0, requests: 0 } } = table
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
  const totals = runtime.guard(() => findTotals(table, translated, options, scan))
  const meter = new ProgressMeter(traffic, totals, options.onProgress)
  return new Driver(new Stepper(runtime, scan, feeder, sink, meter), meter, options.signal)
}

/** What is known of a read before it touches the source: its Schema message, and its totals. */
export function describeRead(
  table: Table,
  translated: WasmReadOptions,
  options: Watchers,
): { schema: Bytes; totals: Totals } {
  const { runtime, scan } = table.footer.scan({
    ...translated,
    mergeDictionaries: false,
    explain: false,
    prefetch: false,
  })
  try {
    return runtime.guard(() => {
      scan.step()
      const schema = new WasmMessage(runtime, scan.segments()).copy()
      return { schema, totals: findTotals(table, translated, options, scan) }
    })
  } finally {
    runtime.free(scan)
  }
}

function findTotals(
  { footer, input, traffic }: Table,
  { offset, limit, rowGroups }: WasmReadOptions,
  { onProgress }: Watchers,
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
