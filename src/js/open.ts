import { raceAbort, throwIfAborted } from './abort.js'
import type { Engine } from './engine/engine.js'
import { OpenFile } from './file.js'
import { Footer } from './footer/footer.js'
import { fetchFooter, fetchFooterSync } from './footer/locate.js'
import { checkOptions } from './options/check.js'
import { resolveLimits } from './options/limits.js'
import { OPEN_AND_READ_RULES, OPEN_RULES, SYNC_RULES } from './options/rules.js'
import { readWhole, readWholeSync } from './output/whole.js'
import type { Table } from './scan/start.js'
import { openInput, openInputSync } from './source/open.js'
import type { Bytes, OpenOptions, ParquetFile, ReadOptions } from './types.js'

export async function openFile(
  engine: Engine,
  source: unknown,
  given: unknown,
): Promise<ParquetFile> {
  return new OpenFile(await openTable(engine, source, checkOptions<OpenOptions>(given, OPEN_RULES)))
}

export async function readFile(engine: Engine, source: unknown, given: unknown): Promise<Bytes> {
  const options = checkOptions<OpenOptions & ReadOptions>(given, OPEN_AND_READ_RULES)
  const table = await openTable(engine, source, options)
  try {
    return await readWhole(table, options)
  } finally {
    table.footer.free()
  }
}

export function readFileSync(engine: Engine, source: unknown, given: unknown): Bytes {
  const options = checkOptions<Pick<OpenOptions, 'limits'> & ReadOptions>(given, SYNC_RULES)
  const limits = resolveLimits(options.limits)
  throwIfAborted(options.signal)
  const input = openInputSync(source, engine.runtime())
  const footer = new Footer(engine, fetchFooterSync(input, limits.footerBytes), limits)
  try {
    return readWholeSync({ input, footer, limits }, options)
  } finally {
    footer.free()
  }
}

async function openTable(engine: Engine, source: unknown, options: OpenOptions): Promise<Table> {
  const { signal } = options
  const limits = resolveLimits(options.limits)
  throwIfAborted(signal)
  const input = openInput(source)
  const both = Promise.all([fetchFooter(input, limits.footerBytes, signal), engine.load()])
  const [stored] = await raceAbort(both, signal)
  return { input, footer: new Footer(engine, stored, limits), limits }
}
