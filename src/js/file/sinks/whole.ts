import { platform } from '#platform'
import { throwIfAborted } from '../../base/abort.js'
import type { Bytes, ReadOptions } from '../../base/types.js'
import { TURN_MILLISECONDS } from '../scan/driver.js'
import { startScan, type Table } from '../scan/start.js'
import { Collector } from './collector.js'

export async function readWhole(table: Table, options: ReadOptions): Promise<Bytes> {
  const collector = new Collector(table.limits.outputBytes, table.input.byteLength ?? 0)
  await startScan(table, options, collector).finish()
  let turnStart = performance.now()
  for (const steps = collector.finish(); ; ) {
    const step = steps.next()
    if (step.done) return step.value
    if (performance.now() - turnStart < TURN_MILLISECONDS) continue
    await platform.nextTask()
    throwIfAborted(options.signal)
    turnStart = performance.now()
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
