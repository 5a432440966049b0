// The calling thread's side of a job: a part that runs in a worker, and asks here for its bytes.

import type { Bytes } from '../base/types.js'
import type { PartScan } from '../file/parts/part.js'
import type { FileContext } from '../file/scan/start.js'
import { type Range, type ReadContext, readCounted, type Traffic } from '../source/input.js'
import { chooseWorker, forgetFile, type PooledFile } from './pool.js'
import { type JobSpec, type RangeRequest, unpackError } from './protocol.js'
import type { SpareBuffers } from './spare.js'

export function createJob(
  file: PooledFile,
  context: FileContext & { traffic: Traffic },
  spec: Omit<JobSpec, 'credit'>,
): PartScan {
  return (credit, listener) => {
    const keys = context.footer.decryptor?.keys
    // The footer has more plaintext since it was shared.
    if (file.keys !== keys) forgetFile(file.id)
    file.keys = keys
    const worker = chooseWorker(file)
    const ending = new AbortController()
    /** By range. They stay on this thread, since cloning would lose their class and cause. */
    const sourceErrors = new Map<number, unknown>()

    const serve = async ({ rangeId, isIndex, start, end }: RangeRequest): Promise<void> => {
      const read = { signal: ending.signal, traffic: context.traffic, isIndex }
      // A failure does not end the job: the range may be a prefetch, with good batches before it.
      const bytes = await copyRange(context, { start, end }, read, worker.spare).catch(
        (error: unknown) => {
          sourceErrors.set(rangeId, error)
          return undefined
        },
      )
      worker.send({ type: 'range', jobId, rangeId, bytes })
      listener.progress()
    }
    const end = (failure?: { error: unknown }): void => {
      ending.abort()
      listener.end(failure)
    }
    const jobId = worker.start(
      file,
      { ...spec, credit },
      {
        receive(message) {
          if (message.type === 'read') serve(message)
          else if (message.type !== 'end')
            listener.output({ ...message, recycle: () => worker.recycle(message.bytes.buffer) })
          else if (message.error) end({ error: unpackError(message.error) })
          else if (message.failedRange === undefined) end()
          else end({ error: sourceErrors.get(message.failedRange) })
        },
        fail: (error) => end({ error }),
      },
    )
    return {
      addCredit: (bytes) => worker.send({ type: 'credit', jobId, bytes }),
      cancel() {
        worker.send({ type: 'cancel', jobId })
        ending.abort()
      },
    }
  }
}

/** A range on a buffer of its own, which can be transferred without harm to the user's. */
async function copyRange(
  { input, cache }: FileContext,
  range: Range,
  read: ReadContext,
  spare: SpareBuffers,
): Promise<Bytes> {
  const copy = spare.take(range.end - range.start)
  if (cache) {
    await cache.readInto(copy, range.start, read)
    return copy
  }
  try {
    if (input.readInto) {
      read.traffic.requests++
      read.traffic.bytes += copy.length
      input.readInto(copy, range.start)
    } else {
      copy.set(readCounted(input, range, read) as Uint8Array)
    }
    return copy
  } finally {
    input.release?.()
  }
}
