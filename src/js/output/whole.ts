import { startScan, type Table } from '../scan/start.js'
import type { Bytes, ReadOptions } from '../types.js'
import { Collector } from './collector.js'

export async function readWhole(table: Table, options: ReadOptions): Promise<Bytes> {
  const collector = new Collector(table.limits.outputBytes, table.input.byteLength)
  const driver = startScan(table, options, collector)
  let more: boolean | Promise<boolean>
  do {
    more = driver.advance()
  } while (typeof more === 'boolean' ? more : await more)
  return collector.finish()
}

export function readWholeSync(table: Table, options: ReadOptions): Bytes {
  const collector = new Collector(table.limits.outputBytes, table.input.byteLength)
  startScan(table, options, collector).finishSync()
  return collector.finish()
}
