import { checkOptions } from '../base/check.js'
import type { Bytes, OpenOptions, ParquetFile, ReadOptions, Source } from '../base/types.js'
import { fullEngine } from '../engine/full.js'
import { ALL_FEATURES } from '../file/features.js'
import { OpenFile } from '../file/file.js'
import { openContext, readOnce } from '../file/open.js'
import { OPEN_AND_READ_RULES, OPEN_RULES, WORKERS_RULE as workers } from '../file/options.js'
import type { FileContext } from '../file/scan/start.js'
import { defaultWorkers, forgetFile } from '../workers/pool.js'
import { shareFile, startOnWorkers } from '../workers/start.js'

export { ParquetError } from '../base/error.js'

export interface WorkerOptions {
  /** The most workers that a read uses. Default: three quarters of the cores, and at most 4. */
  workers?: number | undefined
}

/** The main entry's `readParquet`, decoding in workers. */
export async function readParquet(
  source: Source,
  options?: OpenOptions & ReadOptions & WorkerOptions,
): Promise<Bytes> {
  const checked = checkOptions<OpenOptions & ReadOptions & WorkerOptions>(options, {
    ...OPEN_AND_READ_RULES,
    workers,
  })
  return readOnce(await openForWorkers(source, checked), checked)
}

/** The main entry's `openParquet`. The file's reads decode in workers. */
export async function openParquet(
  source: Source,
  options?: OpenOptions & WorkerOptions,
): Promise<ParquetFile> {
  const checked = checkOptions<OpenOptions & WorkerOptions>(options, { ...OPEN_RULES, workers })
  const context = await openForWorkers(source, checked)
  await context.footer.decryptor?.prepareListed?.(checked.signal)
  return new OpenFile({ ...context, traffic: undefined })
}

async function openForWorkers(
  source: Source,
  options: OpenOptions & WorkerOptions,
): Promise<FileContext> {
  const context = await openContext(fullEngine, source, options, ALL_FEATURES)
  const file = shareFile(context, options.workers ?? defaultWorkers())
  return {
    ...context,
    executor: {
      start: (...read) => startOnWorkers(file, ...read),
      close: () => forgetFile(file.id),
    },
  }
}
