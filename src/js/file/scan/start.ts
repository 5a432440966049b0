import { throwIfAborted } from '../../base/abort.js'
import type { ResolvedLimits } from '../../base/limits.js'
import type { ReadOptions } from '../../base/types.js'
import type { WasmReadOptions, WasmScan } from '../../engine/bindings.js'
import { listSides } from '../../engine/sides.js'
import type { RangeCache } from '../../source/cache.js'
import type { Input, Traffic } from '../../source/input.js'
import { createMatcher } from '../filter/matcher.js'
import type { Footer } from '../footer/footer.js'
import { Driver, type Producer, produceAfter } from './driver.js'
import { Feeder } from './feeder.js'
import { LookAhead } from './look-ahead.js'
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
  executor?: { start: typeof produceHere; close(): void }
}

/** `options` must have been checked. */
export function startScan(context: FileContext, options: ReadOptions, sink: Sink): Driver {
  throwIfAborted(options.signal)
  const meter = new ProgressMeter(context.traffic, options.onProgress)
  // A plan reads only indexes, which are better in this thread's cache.
  const start = (sink.kind !== 'plan' && context.executor?.start) || produceHere
  const producer = produceAfter(translateOptions(context.footer, options), (translated) =>
    start(context, translated, meter, sink),
  )
  return new Driver(producer, meter, options.signal)
}

/** Starts a part of another read on this thread. */
export function startPart(
  context: FileContext,
  translated: WasmReadOptions,
  signal: AbortSignal,
  sink: Sink,
  onProgress?: () => void,
): Driver {
  const meter = new ProgressMeter(context.traffic, onProgress)
  return new Driver(produceHere(context, translated, meter, sink), meter, signal)
}

function produceHere(
  context: FileContext,
  translated: WasmReadOptions,
  meter: ProgressMeter,
  sink: Sink,
): Producer {
  const { input, cache, footer } = context
  const isWhole = sink.kind === 'whole'
  const { runtime, scan } = footer.scan({
    ...translated,
    matcher: translated.patterns && createMatcher(translated.patterns),
    mergeDictionaries: isWhole,
    explain: sink.kind === 'plan',
    hints: cache !== undefined,
  })
  const mayStopEarly =
    !!translated.filter && !translated.orderBy && Number.isFinite(translated.limit)
  const { traffic } = meter
  const startLookAhead =
    cache && (() => new LookAhead(scan, cache, traffic, { isWhole, mayStopEarly }))
  meter.totals = runtime.guard(() => findTotals(context, translated, meter, scan))
  const answerModule = footer.decryptor?.serve(runtime, scan)
  const feeder = new Feeder(runtime, scan, input, traffic, startLookAhead, answerModule)
  const sides = listSides({ ...translated, decryption: footer.decryptor })
  return new Stepper(runtime, scan, sides, feeder, sink, meter)
}

/** Gives the sink the schema, and the meter the totals, of a read that runs elsewhere. */
export function describeRead(
  context: FileContext,
  translated: WasmReadOptions,
  meter: ProgressMeter,
  sink: Sink,
): { hasDictionaries: boolean } {
  const { runtime, scan } = context.footer.scan({
    ...translated,
    mergeDictionaries: false,
    explain: false,
    hints: false,
  })
  try {
    return runtime.guard(() => {
      scan.step()
      sink.schema?.(new WasmMessage(runtime, scan.segments()), scan)
      meter.totals = findTotals(context, translated, meter, scan)
      return { hasDictionaries: scan.dictionaryCount() > 0 }
    })
  } finally {
    runtime.free(scan)
  }
}

function findTotals(
  { input, traffic }: FileContext,
  { offset, limit, take, orderBy }: WasmReadOptions,
  { onProgress }: ProgressMeter,
  scan: WasmScan,
): Totals {
  const totalRows = scan.totalRows()
  if (totalRows === undefined) return {}
  if (!onProgress || offset > 0 || Number.isFinite(limit) || take || orderBy) return { totalRows }
  return {
    totalRows,
    totalBytes: (traffic?.bytes ?? 0) + (input.isDownloaded ? 0 : scan.storedBytes()),
  }
}
