import { onAbort, throwIfAborted } from '../base/abort.js'
import { checkOptions } from '../base/check.js'
import type { Work } from '../base/clock.js'
import { resolveLimits } from '../base/limits.js'
import type { Literal } from '../base/types.js'
import type { Engine } from '../engine/engine.js'
import { failToLoad } from '../engine/failure.js'
import { decodeBound, encodeScalar, type Scalar } from '../file/filter/scalar.js'
import type { Column } from '../file/footer/columns.js'
import { DEFAULT_CONCURRENCY, Limiter } from '../source/limiter.js'
import { scalarToBytes } from './arrow/cast.js'
import { OpenDataset } from './dataset.js'
import { type DataFile, describeFiles } from './files/data-file.js'
import { OpenFiles } from './files/open-files.js'
import { listFiles } from './listing/location.js'
import { DATASET_RULES } from './options.js'
import { CALLING_THREAD } from './read/local.js'
import type { Schema } from './schema/fields.js'
import { resolveSchema } from './schema/resolve.js'
import type { Dataset, DatasetFile, DatasetOptions } from './types.js'
import { finishWork } from './work.js'

const WIDEST_BYTES = 32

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
    const described = await finishWork(describeForUser(files, claims, schema), signal)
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

function* describeForUser(
  files: DataFile[],
  claims: Pick<DataFile, 'byteLength' | 'numRows'>[],
  { columns }: Schema,
): Work<DatasetFile[]> {
  const described: DatasetFile[] = []
  for (const { index, path, partition } of files) {
    const { byteLength, numRows } = claims[index] ?? {}
    const values = [...partition].map(([name, scalar]) => [
      name,
      toLiteral(scalar, columns.findOne(name, 'partitioning')),
    ])
    described.push({
      path,
      ...(byteLength !== undefined && { byteLength }),
      ...(numRows !== undefined && { numRows }),
      partition: Object.fromEntries(values),
    })
    yield
  }
  return described
}

/** A partition value, in the form that the bounds of `columnChunks()` have. */
function toLiteral(scalar: Scalar | null, column: Column): Literal | null {
  if (scalar === null) return null
  if (typeof scalar === 'string') return decodeBound(scalarToBytes(scalar), column, 'min')
  const view = new DataView(new ArrayBuffer(WIDEST_BYTES))
  encodeScalar(scalar, view, 0, WIDEST_BYTES)
  return decodeBound(new Uint8Array(view.buffer), column, 'min')
}
