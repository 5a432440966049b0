import type { Bytes } from '../../base/types.js'
import type { Driver } from '../scan/driver.js'
import { END_OF_STREAM, type Message } from '../scan/message.js'
import type { Sink } from '../scan/sink.js'

/** One chunk per IPC message, each on a buffer of its own. If `start` throws, the stream fails. */
export function streamMessages(start: (sink: Sink) => Driver): ReadableStream<Bytes> {
  const ready: Bytes[] = []
  const keep = (message: Message): void => {
    ready.push(message.copy())
  }
  let driver: Driver | undefined
  return new ReadableStream<Bytes>(
    {
      start(controller) {
        try {
          driver = start({ kind: 'batches', schema: keep, dictionary: keep, batch: keep })
        } catch (error) {
          controller.error(error)
        }
      },
      async pull(controller) {
        const more = await driver?.advance()
        // Cancelled while it waited.
        if (!driver) return
        if (!more) ready.push(new Uint8Array(END_OF_STREAM))
        for (const chunk of ready.splice(0)) controller.enqueue(chunk)
        if (!more) controller.close()
      },
      cancel() {
        driver?.close()
        driver = undefined
      },
    },
    // Nothing is decoded ahead of the consumer.
    { highWaterMark: 0 },
  )
}
