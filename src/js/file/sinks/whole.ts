import { isTurnOver, nextTurn } from '../../base/clock.js'
import type { Bytes, ReadOptions } from '../../base/types.js'
import { type FileContext, startScan } from '../scan/start.js'
import { Collector } from './collector.js'

export async function readWhole(context: FileContext, options: ReadOptions): Promise<Bytes> {
  const collector = new Collector(context.limits.outputBytes, context.input.byteLength ?? 0)
  await startScan(context, options, collector).finish()
  return finishWhole(collector, options.signal)
}

export async function finishWhole(collector: Collector, signal?: AbortSignal): Promise<Bytes> {
  for (const steps = collector.finish(); ; ) {
    const step = steps.next()
    if (step.done) return step.value
    if (isTurnOver()) await nextTurn(signal)
  }
}

export function readWholeSync(context: FileContext, options: ReadOptions): Bytes {
  const collector = new Collector(context.limits.outputBytes, context.input.byteLength ?? 0)
  startScan(context, options, collector).finishSync()
  for (const steps = collector.finish(); ; ) {
    const step = steps.next()
    if (step.done) return step.value
  }
}
