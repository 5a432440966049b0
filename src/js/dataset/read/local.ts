// Parts that run on the calling thread.

import type { WasmReadOptions } from '../../engine/bindings.js'
import type { Output, PartScan } from '../../file/parts/part.js'
import { copyMessage } from '../../file/scan/message.js'
import type { Sink } from '../../file/scan/sink.js'
import { type FileContext, startPart } from '../../file/scan/start.js'
import { isWorthKeeping, SpareBuffers } from '../../workers/spare.js'
import type { Threads } from './context.js'

/** On the consumer's own thread, decoding further ahead would only take memory. */
const MOST_CREDIT = 2 ** 20

export const CALLING_THREAD: Threads = {
  count: 1,
  startRead() {
    const spare = new SpareBuffers()
    return (context, options) => scanHere(context, options, spare)
  },
}

function scanHere(context: FileContext, options: WasmReadOptions, spare: SpareBuffers): PartScan {
  return (given, listener) => {
    const cancellation = new AbortController()
    const { signal } = cancellation
    // Nobody takes the outputs of a count.
    let credit = Number.isFinite(given) ? Math.min(given, MOST_CREDIT) : given
    let resume: (() => void) | undefined
    const emit = (output: Output): void => {
      credit -= output.bytes.length
      listener.output(output)
    }
    const sink: Sink = {
      kind: 'batches',
      dictionary: (message, index) => emit({ type: 'dictionary', index, ...copyMessage(message) }),
      batch(message, rows) {
        const bytes = spare.take(message.length)
        message.copyTo(bytes, 0)
        const recycle = (): void => {
          if (isWorthKeeping(bytes.buffer)) spare.add(bytes.buffer)
        }
        emit({ type: 'batch', rows, bytes, layout: message.layout(), recycle })
      },
    }
    const run = async (): Promise<void> => {
      const driver = startPart(context, options, signal, sink, listener.progress)
      while (await driver.advance()) {
        while (credit <= 0 && !signal.aborted) {
          await new Promise<void>((resolve) => {
            resume = resolve
          })
        }
      }
    }
    const end = (failure?: { error: unknown }): void => {
      if (!signal.aborted) listener.end(failure)
    }
    Promise.resolve()
      .then(() => (signal.aborted ? undefined : run()))
      .then(
        () => end(),
        (error: unknown) => end({ error }),
      )
    return {
      addCredit(bytes) {
        credit += bytes
        resume?.()
      },
      cancel() {
        cancellation.abort()
        resume?.()
      },
    }
  }
}
