// Joins an ordered list of parts into one read: slice.ts applies the offset and the limit, queue.ts
// keeps the order and the back-pressure, and dictionaries.ts merges the dictionaries.

import type { DescribedBatch } from '../../engine/batch.js'
import type { WasmOutputField } from '../../engine/bindings.js'
import { type Vector, viewVectors } from '../../values/vectors.js'
import type { Producer } from '../scan/driver.js'
import { type MessageCopy, wrapMessage } from '../scan/message.js'
import type { ProgressMeter } from '../scan/progress.js'
import type { Sink } from '../scan/sink.js'
import type { DictionaryMerger } from './dictionaries.js'
import type { BatchOutput, Output } from './part.js'
import { type PartList, PartQueue } from './queue.js'

export interface PartedRead extends PartList {
  /** The consumer is blocked on the parts until `wait` settles. */
  awaited?(wait: Promise<void>): void
}

/** Takes the parts' outputs, in order. */
export interface Consumer {
  /** Whether it has done with a batch by the next run. */
  readonly freesBatches: boolean
  dictionary?(message: MessageCopy, index: number): void
  /** `dictionaries` has the latest of each index. */
  batch(output: BatchOutput, dictionaries: MessageCopy[]): void
  end?(): void
}

export function joinParts(read: PartedRead, consumer: Consumer): Producer {
  const queue = new PartQueue(read)
  const dictionaries: MessageCopy[] = []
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
          consumer.end?.()
          return false
        }
        if (output.type === 'batch') {
          consumer.batch(output, dictionaries)
          if (consumer.freesBatches) lent = output
          return true
        }
        dictionaries[output.index] = output
        consumer.dictionary?.(output, output.index)
      }
      return undefined
    },
  }
}

/**
 * For parts that all have the schema which the sink has been given. `merging` is for a whole result
 * of several parts with dictionaries.
 */
export function forwardTo(
  sink: Sink,
  meter: ProgressMeter,
  merging?: { merger: DictionaryMerger; fields: WasmOutputField[] },
): Consumer {
  return {
    freesBatches: freesBatches(sink),
    dictionary(message, index) {
      if (!merging) sink.dictionary?.(wrapMessage(message), index)
    },
    batch(output, dictionaries) {
      merging?.merger.remap(viewBatch(merging.fields, output, dictionaries))
      meter.rows += output.rows
      sink.batch?.(wrapMessage(output), output.rows, meter.fractionDone())
    },
    end: () => merging?.merger.finish(sink),
  }
}

/** Whether the parts get the memory of their batches back. A whole result is a copy of them. */
export function freesBatches(sink: Sink): boolean {
  return sink.kind === 'whole' || sink.reusesBuffers === true
}

export function viewBatch(
  fields: WasmOutputField[],
  batch: BatchOutput,
  dictionaries: MessageCopy[],
): Vector[] {
  const messages = [...dictionaries, batch]
  const described = Object.assign([new Uint8Array(), ...messages.map(({ bytes }) => bytes)], {
    fields,
    rows: batch.rows,
    layouts: messages.map(({ layout }) => layout),
  })
  return viewVectors(described as DescribedBatch)
}
