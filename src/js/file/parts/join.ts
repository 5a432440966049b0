// Joins an ordered list of parts into one read: slice.ts applies the offset and the limit, queue.ts
// keeps the order and the back-pressure, and dictionaries.ts merges the dictionaries.

import type { Producer } from '../scan/driver.js'
import { wrapMessage } from '../scan/message.js'
import type { ProgressMeter } from '../scan/progress.js'
import type { Sink } from '../scan/sink.js'
import type { DictionaryMerger } from './dictionaries.js'
import type { Output } from './part.js'
import { type PartList, PartQueue } from './queue.js'

export interface PartedRead extends PartList {
  /** For a whole result of several parts with dictionaries. */
  merger?: DictionaryMerger | undefined
  /** The consumer is blocked on the parts until `wait` settles. */
  awaited?(wait: Promise<void>): void
}

/** The sink must have been given the schema, which all parts share. */
export function joinParts(read: PartedRead, sink: Sink, meter: ProgressMeter): Producer {
  const { merger } = read
  const queue = new PartQueue(read)
  /** The batch that the sink has done with by the next run. */
  let lent: Output | undefined
  return {
    resources: queue,
    run(shouldYield) {
      lent?.recycle?.()
      lent = undefined
      while (!shouldYield()) {
        const output = queue.take()
        if (output instanceof Promise) {
          read.awaited?.(output)
          return output
        }
        if (!output) {
          merger?.finish((message, index) => sink.dictionary?.(wrapMessage(message), index))
          return false
        }
        if (output.type === 'batch') {
          merger?.remap(output)
          meter.rows += output.rows
          sink.batch?.(wrapMessage(output), output.rows, meter.fractionDone())
          if (freesBatches(sink)) lent = output
          return true
        }
        if (merger) merger.replace(output, output.index)
        else sink.dictionary?.(wrapMessage(output), output.index)
      }
      return undefined
    },
  }
}

/** Whether the parts get the memory of their batches back. A whole result is a copy of them. */
export function freesBatches(sink: Sink): boolean {
  return sink.kind === 'whole' || sink.reusesBuffers === true
}
