// Decides the parts of one file's read, for threads that share the calling thread's source.

import { onAbort } from '../../base/abort.js'
import type { WasmOutputField, WasmReadOptions } from '../../engine/bindings.js'
import { type FileContext, startPart } from '../scan/start.js'
import { LARGEST_BATCH_SIZE } from '../scan/translate.js'
import { takePlan } from '../sinks/summaries.js'
import { listLeaves } from './dictionaries.js'
import { ALL_ROWS, type Part, type PartScan, type Slice } from './part.js'
import { type RowRange, splitByRowGroups, splitByRows, sumRows } from './split.js'

/** The most that a slow source's cache grows by, to keep the bytes that several scans read. */
const SHARED_BYTES = 128 * 2 ** 20
/** Enough of that for the filter's columns, between a part's count and its scan. */
const COUNTED_BYTES = 48 * 2 ** 20
/** With a limit, one row group is pruned at first, then 4, then 16. */
const WAVE_GROWTH = 4
/** About what a value takes in the output, beyond its bytes in the file. */
const SLOT_BYTES = 8
/** They write a column chunk as one page, which every part would have to decompress. */
const ONE_PAGE_WRITERS = /^(DuckDB|fastparquet)/

export interface ReadShape {
  fields: WasmOutputField[]
  threads: number
  /** Whether it gives one dictionary for each column. */
  merges: boolean
}

type CreateScan = (options: WasmReadOptions) => PartScan

export interface PartPlan {
  /** If not, there is at most one part, which is the read itself. */
  isSplit: boolean
  /** What is left for the join to apply. */
  slice: Slice
  listParts(createScan: CreateScan, signal: AbortSignal): AsyncIterator<Part>
}

export function planParts(
  context: FileContext,
  options: WasmReadOptions,
  shape: ReadShape,
): PartPlan {
  const groups = context.footer.rowGroups()
  const rowGroups = options.rowGroups ?? [...groups.keys()]
  const read = { ...options, rowGroups }
  const plan = isOnePart(options, shape)
    ? undefined
    : (options.filter ? planFiltered : planUnfiltered)(context, read, shape)
  return (
    plan ?? {
      isSplit: false,
      slice: ALL_ROWS,
      async *listParts(createScan) {
        yield { rows: sumRows(rowGroups, groups), scan: () => createScan(options) }
      },
    }
  )
}

/** The reads that are never split, whatever the file. */
function isOnePart(options: WasmReadOptions, shape: ReadShape): boolean {
  const { filter, offset, limit, take, orderBy } = options
  if (take || orderBy) return true
  const isCounted = filter !== undefined && (offset > 0 || Number.isFinite(limit))
  // One thread would only lose by counting or merging.
  return shape.threads === 1 && (isCounted || shape.merges)
}

function planFiltered(
  context: FileContext,
  options: WasmReadOptions & RowRange,
  { threads }: ReadShape,
): PartPlan | undefined {
  const { rowGroups, offset } = options
  if (rowGroups.length < 2) return undefined
  const groups = context.footer.rowGroups()
  const mayStopEarly = offset + options.limit < sumRows(rowGroups, groups)
  return {
    isSplit: true,
    slice: { offset, limit: mayStopEarly ? options.limit : ALL_ROWS.limit },
    async *listParts(createScan, signal) {
      if (offset > 0 || mayStopEarly) growCache(context, COUNTED_BYTES, signal)
      let size = context.cache && mayStopEarly ? 1 : rowGroups.length
      for (let first = 0; first < rowGroups.length; first += size, size *= WAVE_GROWTH) {
        const wave = { ...options, ...ALL_ROWS, rowGroups: rowGroups.slice(first, first + size) }
        if (context.cache) wave.rowGroups = await prune(context, wave, signal)
        for (const range of splitByRowGroups(wave, groups, threads)) {
          const part = { ...wave, rowGroups: range.rowGroups }
          // A scan fetches further ahead if it has no limit.
          const cap = (limit: number): number => (limit < range.limit ? limit : ALL_ROWS.limit)
          yield {
            rows: range.limit,
            scan: (slice) => createScan({ ...part, ...slice }),
            count: (limit) =>
              createScan({
                ...part,
                limit: cap(limit),
                columns: [],
                batchSize: LARGEST_BATCH_SIZE,
              }),
          }
        }
      }
    },
  }
}

/** Prunes a slow source's row groups all at once, or each scan would wait for its own indexes. */
async function prune(
  context: FileContext,
  options: WasmReadOptions & RowRange,
  signal: AbortSignal,
): Promise<number[]> {
  try {
    const { rowGroups } = await takePlan((sink) => startPart(context, options, signal, sink))
    return rowGroups.filter(({ prunedBy }) => !prunedBy).map(({ index }) => index)
  } catch {
    // The scan that needs the failed range reports it, after the batches of the scans before it.
    return options.rowGroups
  }
}

function planUnfiltered(
  context: FileContext,
  options: WasmReadOptions & RowRange,
  { fields, threads }: ReadShape,
): PartPlan | undefined {
  const { batchSize } = options
  const whole = splitByRowGroups(options, context.footer.rowGroups(), threads)
  const allRows = whole.reduce((sum, { limit }) => sum + limit, 0)
  let sharedBytes = 0
  const ranges = whole.flatMap((range) => {
    const shares = Math.round((threads * range.limit) / allRows)
    const sizes = shares > 1 && measureRowGroup(context, range, fields)
    if (!sizes) return range
    // Without a page index, a part walks over all the pages before its own.
    const fetchesAgain = !sizes.isIndexed && sharedBytes + sizes.storedBytes > SHARED_BYTES
    if (fetchesAgain && context.cache && !context.input.isLocal) return range
    const cut = splitByRows(range, { shares, rowBytes: sizes.rowBytes, batchSize })
    if (cut.length > 1) sharedBytes += sizes.storedBytes
    return cut
  })
  if (ranges.length < 2) return undefined
  return {
    isSplit: true,
    slice: ALL_ROWS,
    async *listParts(createScan, signal) {
      growCache(context, Math.min(sharedBytes, SHARED_BYTES), signal)
      for (const range of ranges) {
        yield { rows: range.limit, scan: () => createScan({ ...options, ...range }) }
      }
    },
  }
}

/** The sizes of the output columns, if the range is of one row group that is worth cutting. */
function measureRowGroup(
  { footer }: FileContext,
  { rowGroups }: RowRange,
  fields: WasmOutputField[],
): { storedBytes: number; rowBytes: number; isIndexed: boolean } | undefined {
  if (rowGroups.length > 1 || ONE_PAGE_WRITERS.test(footer.metadata().createdBy ?? ''))
    return undefined
  const ids = new Set(listLeaves(fields).map(({ id }) => id))
  const { leaves } = footer.schema().columns
  const rows = sumRows(rowGroups, footer.rowGroups())
  const sizes = { storedBytes: 0, rowBytes: 0, isIndexed: true }
  try {
    for (const [at, chunk] of footer.columnChunks(rowGroups[0] as number).entries()) {
      if (!ids.has(leaves[at]?.id as number)) continue
      sizes.storedBytes += chunk.compressedSize
      sizes.rowBytes += SLOT_BYTES + chunk.uncompressedSize / rows
      sizes.isIndexed &&= chunk.hasPageIndex
    }
    return sizes
  } catch {
    // The scan reports a damaged chunk, if it is one that the read needs.
    return undefined
  }
}

function growCache({ cache }: FileContext, bytes: number, signal: AbortSignal): void {
  cache?.grow(bytes)
  onAbort(signal, () => cache?.grow(-bytes))
}
