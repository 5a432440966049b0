import { isTurnOver, nextTurn } from '../../base/clock.js'
import type { Bytes, ReadOptions } from '../../base/types.js'
import { startScan, type Table } from '../scan/start.js'
import { Collector } from './collector.js'

export async function readWhole(table: Table, options: ReadOptions): Promise<Bytes> {
  const collector = new Collector(table.limits.outputBytes, table.input.byteLength ?? 0)
  await startScan(table, options, collector).finish()
  for (const steps = collector.finish(); ; ) {
    const step = steps.next()
    if (step.done) return step.value
    if (isTurnOver()) await nextTurn(options.signal)
  }
}

export function readWholeSync(table: Table, options: ReadOptions): Bytes {
  const collector = new Collector(table.limits.outputBytes, table.input.byteLength ?? 0)
  startScan(table, options, collector).finishSync()
  for (const steps = collector.finish(); ; ) {
    const step = steps.next()
    if (step.done) return step.value
  }
}
