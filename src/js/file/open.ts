import { raceAbort, throwIfAborted } from '../base/abort.js'
import { checkOptions } from '../base/check.js'
import { isTurnOver, nextTurn } from '../base/clock.js'
import { ParquetError } from '../base/error.js'
import { resolveLimits } from '../base/limits.js'
import type { Bytes, OpenOptions, ParquetFile, ReadOptions } from '../base/types.js'
import type { Engine } from '../engine/engine.js'
import { listSides } from '../engine/sides.js'
import { RangeCache } from '../source/cache.js'
import type { Traffic } from '../source/input.js'
import type { Limiter } from '../source/limiter.js'
import { openInput, openInputSync } from '../source/open.js'
import type { Features } from './features.js'
import { OpenFile } from './file.js'
import { Footer } from './footer/footer.js'
import { fetchFooter, fetchFooterSync } from './footer/locate.js'
import { OPEN_AND_READ_RULES, OPEN_RULES, SYNC_RULES } from './options.js'
import type { FileContext } from './scan/start.js'
import { readWhole, readWholeSync } from './sinks/whole.js'

export async function openFile(
  engine: Engine,
  source: unknown,
  given: unknown,
  features: Features,
): Promise<ParquetFile> {
  const options = checkOptions<OpenOptions>(given, OPEN_RULES)
  const context = await openContext(engine, source, options, features)
  await context.footer.decryptor?.prepareListed?.(options.signal)
  // Progress that has counted a whole download must not fall back to 0.
  const isCounted = options.onProgress && context.input.isDownloaded
  return new OpenFile({ ...context, traffic: isCounted ? context.traffic : undefined })
}

export async function readFile(
  engine: Engine,
  source: unknown,
  given: unknown,
  features: Features,
): Promise<Bytes> {
  const options = checkOptions<OpenOptions & ReadOptions>(given, OPEN_AND_READ_RULES)
  return readOnce(await openContext(engine, source, options, features), options)
}

export async function readOnce(context: FileContext, options: ReadOptions): Promise<Bytes> {
  try {
    return await readWhole(context, options)
  } finally {
    context.footer.free()
    context.executor?.close()
  }
}

export function readFileSync(engine: Engine, source: unknown, given: unknown): Bytes {
  const options = checkOptions<Pick<OpenOptions, 'limits'> & ReadOptions>(given, SYNC_RULES)
  const { signal } = options
  const limits = resolveLimits(options.limits)
  throwIfAborted(signal)
  const input = openInputSync(source, engine.runtime())
  const traffic = { bytes: 0, requests: 0 }
  const footer = new Footer(
    engine,
    fetchFooterSync(input, limits.footerBytes, { signal, traffic }),
    limits,
  )
  try {
    return readWholeSync({ input, footer, limits }, options)
  } finally {
    footer.free()
  }
}

export async function openContext(
  engine: Engine,
  source: unknown,
  options: OpenOptions & ReadOptions,
  { acceptKeys }: Features,
  limiter?: Limiter,
  traffic: Traffic = { bytes: 0, requests: 0 },
): Promise<FileContext> {
  const { signal, decryption } = options
  const limits = resolveLimits(options.limits)
  throwIfAborted(signal)
  const hasKeys = decryption !== undefined
  if (hasKeys && !acceptKeys)
    throw new ParquetError('UNSUPPORTED', "marquetry/slim cannot decrypt. Import from 'marquetry'.")
  const input = openInput(source, options, limiter)
  const all = Promise.all([
    fetchFooter(input, limits.footerBytes, { signal, traffic }, hasKeys),
    hasKeys && acceptKeys?.(decryption),
    engine.load(),
  ])
  engine.prefetch(listSides(options))
  // A loop of opens that fail must yield too.
  const [stored, openEncrypted] = await raceAbort(all, signal).finally(
    () => isTurnOver() && nextTurn(signal),
  )
  const createFooter = (bytes: Uint8Array): Footer =>
    new Footer(engine, { ...stored, bytes }, limits)
  const footer = openEncrypted
    ? await raceAbort(openEncrypted(engine.runtime(), stored, createFooter), signal)
    : createFooter(stored.bytes)
  // Parses it now, so that the time counts towards this turn.
  footer.numRows()
  const cache = input.isSlow ? new RangeCache(input) : undefined
  const { tail, bytes, start } = stored
  // The bytes fetched before the footer's start: often the page index, or all of a small file.
  const spare = tail.subarray(0, bytes.byteOffset - tail.byteOffset)
  if (start !== undefined && spare.length > 0) cache?.keepTail(start - spare.length, spare)
  return {
    input,
    cache,
    footer,
    limits,
    traffic: input.readTail && traffic,
  }
}
