import { platform } from '#platform'
import { allocateBytes } from '../base/bytes.js'
import type { Bytes } from '../base/types.js'
import type { Table } from '../file/scan/start.js'
import { type Caller, type Range, readCounted } from '../source/input.js'

/** A range on a buffer of its own, which can be transferred without harm to the user's. */
export async function copyRange(
  { input, cache }: Table,
  range: Range,
  caller: Caller,
): Promise<Bytes> {
  const copy = allocateBytes(range.end - range.start, platform.allocateDirty)
  if (cache) {
    await cache.readInto(copy, range.start, caller)
    return copy
  }
  try {
    if (input.readInto) {
      caller.traffic.requests++
      caller.traffic.bytes += copy.length
      input.readInto(copy, range.start)
    } else {
      copy.set(readCounted(input, range, caller) as Uint8Array)
    }
    return copy
  } finally {
    input.release?.()
  }
}
