import { startScan, type Table } from '../scan/start.js'
import type { Bytes, ReadOptions } from '../types.js'
import { Collector } from './collector.js'

export async function readWhole(table: Table, options: ReadOptions): Promise<Bytes> {
  const collector = new Collector(table.limits.outputBytes, table.input.byteLength ?? 0)
  await startScan(table, options, collector).finish()
  return collector.finish()
}

export function readWholeSync(table: Table, options: ReadOptions): Bytes {
  const collector = new Collector(table.limits.outputBytes, table.input.byteLength ?? 0)
  startScan(table, options, collector).finishSync()
  return collector.finish()
}
