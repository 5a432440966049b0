import { onAbort, throwIfAborted } from '../base/abort.js'
import { checkOptions } from '../base/check.js'
import { resolveLimits } from '../base/limits.js'
import type { Engine } from '../engine/engine.js'
import { failToLoad } from '../engine/failure.js'
import { DEFAULT_CONCURRENCY, Limiter } from '../source/limiter.js'
import { OpenDataset } from './dataset.js'
import { describeFiles } from './files/data-file.js'
import { OpenFiles } from './files/open-files.js'
import { toPublicFiles } from './files/public-files.js'
import { listFiles } from './listing/location.js'
import { DATASET_RULES } from './options.js'
import { CALLING_THREAD } from './read/local.js'
import { resolveSchema } from './schema/resolve.js'
import type { Dataset, DatasetOptions } from './types.js'
import { finishWork } from './work.js'

/** The files of all the `locations`, one after another. */
export async function openLocations(
  engine: Engine,
  locations: unknown[],
  given: unknown,
): Promise<Dataset> {
  const checked = checkOptions<DatasetOptions>(given, DATASET_RULES)
  const limits = resolveLimits(checked.limits)
  throwIfAborted(checked.signal)
  // It also ends the requests that are still under way after a failure.
  const failing = new AbortController()
  const { signal } = failing
  const unsubscribe = onAbort(checked.signal, () => failing.abort(checked.signal?.reason))
  const options = { ...checked, limits, signal }
  const { concurrency = DEFAULT_CONCURRENCY, workers } = options
  const limiter = new Limiter(concurrency)
  // It loads while the listing does. The first file's open reports a failure.
  engine.load().catch(() => {})
  try {
    const items: unknown[][] = []
    for (const location of locations) items.push(await listFiles(location, { options, limiter }))
    const { files, keys } = await finishWork(describeFiles(items.flat(), options), signal)
    const claims = files.map(({ byteLength, numRows }) => ({ byteLength, numRows }))
    const threads = workers
      ? (await import('./read/workers.js').catch(failToLoad)).useWorkers(workers)
      : CALLING_THREAD
    const openFiles = new OpenFiles(engine, limiter, concurrency, threads.forget)
    const opening = { signal, traffic: { bytes: 0, requests: 0 } }
    const { schema, metadata } = await resolveSchema(files, keys, openFiles, options, opening)
    const described = await finishWork(toPublicFiles(files, claims, schema), signal)
    return new OpenDataset(
      { files, schema, openFiles, threads, limits, concurrency },
      described,
      metadata,
    )
  } catch (error) {
    failing.abort()
    throw error
  } finally {
    unsubscribe()
  }
}
