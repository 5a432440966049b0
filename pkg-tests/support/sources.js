import { readFileSync } from 'node:fs'
import { setImmediate } from 'node:timers/promises'

/** A ByteSource that answers in a later task, and lists the ranges that were asked of it. */
export function slowSource(path) {
  const bytes = readFileSync(path)
  return {
    byteLength: bytes.length,
    ranges: [],
    async slice(start, end) {
      this.ranges.push([start, end])
      await setImmediate()
      return bytes.subarray(start, end)
    },
  }
}
