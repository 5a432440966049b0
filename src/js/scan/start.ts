import { throwIfAborted } from '../abort.js'
import type { WasmScan } from '../engine/bindings.js'
import type { RangeCache } from '../fetching/cache.js'
import { Prefetcher } from '../fetching/prefetcher.js'
import type { Footer } from '../footer/footer.js'
import type { ResolvedLimits } from '../options/limits.js'
import type { Input, Traffic } from '../source/input.js'
import type { Progress, ReadOptions } from '../types.js'
import { Driver } from './driver.js'
import { Feeder } from './feeder.js'
import { ProgressMeter } from './progress.js'
import type { Sink } from './sink.js'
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
}

const PREFETCH_BYTES = 16 * 2 ** 20
const PREFETCH_BYTES_FOR_WHOLE = 64 * 2 ** 20

/** `options` must have been checked. */
export function startScan(table: Table, options: ReadOptions, sink: Sink): Driver {
  throwIfAborted(options.signal)
  const { input, cache, footer, traffic = { bytes: 0, requests: 0 } } = table
  const { runtime, scan } = footer.scan({
    ...translateOptions(footer, options),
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
  const totals = runtime.guard(() => findTotals(table, options, scan))
  return new Driver(
    runtime,
    scan,
    feeder,
    sink,
    new ProgressMeter(traffic, totals, options.onProgress),
    options.signal,
  )
}

function findTotals(
  { footer, input, traffic }: Table,
  options: ReadOptions,
  scan: WasmScan,
): Pick<Progress, 'totalRows' | 'totalBytes'> {
  const totalRows = scan.totalRows()
  if (totalRows === undefined) return {}
  if (!options.onProgress || options.offset || options.limit !== undefined) return { totalRows }
  let totalBytes = traffic?.bytes ?? 0
  if (!input.isDownloaded) {
    const all = Array(footer.rowGroupCount()).keys()
    for (const rowGroup of new Set(options.rowGroups ?? all))
      totalBytes += scan.storedBytes(rowGroup)
  }
  return { totalRows, totalBytes }
}
