// Lists the parts of a read, opening each file shortly before its turn.

import type { WasmReadOptions } from '../../engine/bindings.js'
import type { Footer } from '../../file/footer/footer.js'
import { type Consumer, type PartedRead, viewBatch } from '../../file/parts/join.js'
import {
  ALL_ROWS,
  type BatchOutput,
  type Part,
  type PartScan,
  type Slice,
} from '../../file/parts/part.js'
import { splitByRowGroups } from '../../file/parts/split.js'
import type { FileContext } from '../../file/scan/start.js'
import { LARGEST_BATCH_SIZE } from '../../file/scan/translate.js'
import type { Vector } from '../../values/vectors.js'
import { type DataFile, inFile } from '../files/data-file.js'
import { countDeletedBefore, countLive, listLive } from '../files/deletions.js'
import { weighFooter } from '../files/open-files.js'
import { finishWork } from '../work.js'
import type { DatasetContext, Reading, Selection } from './context.js'
import { type FileRead, planFileRead } from './file-read.js'
import { type Projection, ROW_NUMBER } from './query.js'
import { skipBySlice } from './select.js'

/** A scan holds a page and a batch of each column, so only those of small files run many at a time. */
const BYTES_PER_SLOT = 2 * 2 ** 20
/** A part holds its file until its last output has been taken. */
const FOOTER_BYTES_PER_SLOT = 2 ** 19
const MOST_SLOTS = 64
const BUFFER_BYTES_PER_THREAD = 16 * 2 ** 20
/** Around deleted rows, the others are listed so many at a time. */
const LISTED_ROWS = 2 ** 20

type FileOutput = BatchOutput & { read: FileRead }

/** Some of a file's rows. */
interface FileRows {
  rows: number
  rowGroups?: number[]
  take?(): Float64Array
}

export function planParts(
  { dataset, traffic }: Omit<Reading, 'signal'>,
  projection: Projection,
  selections: Selection[],
  given: Slice,
): PartedRead {
  const { threads } = dataset
  const { kept, slice, isExact } = skipBySlice(selections, given)
  const slots = Math.max(2 * threads.count, Math.min(dataset.concurrency, MOST_SLOTS))
  return {
    listParts: (signal) =>
      listParts({ dataset, traffic, signal }, projection, kept, slots, !isExact),
    slice,
    concurrency: slots,
    bufferBytes: threads.count * BUFFER_BYTES_PER_THREAD,
    awaited: threads.awaited,
  }
}

/** `take` gets each batch as the dataset's vectors, and as those of its scan. */
export function conformBatches(
  take: (vectors: Vector[], rows: number, scan: { read: FileRead; vectors: Vector[] }) => void,
  freesBatches = true,
): Consumer {
  return {
    freesBatches,
    batch(output, dictionaries) {
      const { read, rows } = output as FileOutput
      const vectors = viewBatch(read.fields, output, dictionaries)
      let conformed: Vector[]
      try {
        conformed = read.conform(vectors, rows)
      } catch (error) {
        throw inFile(error, read.file)
      }
      take(conformed, rows, { read, vectors })
    },
  }
}

async function* listParts(
  reading: Reading,
  projection: Projection,
  selections: Selection[],
  slots: number,
  mayStopEarly: boolean,
): AsyncGenerator<Part, void> {
  const { dataset, traffic, signal } = reading
  const { files, openFiles, threads } = dataset
  const startScan = threads.startRead()
  const byFile = new Map(selections.map((selection) => [selection.file, selection]))
  const isNumbered = projection.fields.at(-1)?.id === ROW_NUMBER
  // A row's number depends on the files before it, even on those that are skipped.
  const toOpen = isNumbered
    ? files
        .slice(0, (selections.at(-1)?.file.index ?? -1) + 1)
        .filter((it) => byFile.has(it) || it.numRows === undefined)
    : [...byFile.keys()]
  let [counted, firstRow] = [0, 0]
  for await (const [file, opened] of openFiles.openInOrder(toOpen, reading, mayStopEarly)) {
    const selection = byFile.get(file)
    if (!selection || countLive(file) === 0) continue
    while (isNumbered && counted < file.index)
      firstRow += countLive(files[counted++] as DataFile) ?? 0
    try {
      const context = { ...opened, traffic }
      const read = await finishWork(
        planFileRead(dataset.schema, projection, selection, context, firstRow),
        signal,
      )
      if (!read) continue
      const { footer } = context
      for (const piece of splitFile(selection, footer, threads.count > 1)) {
        const scan = (changes: Partial<WasmReadOptions>): PartScan => {
          const options = {
            ...read.options,
            rowGroups: piece.rowGroups,
            take: piece.take?.(),
            ...changes,
          }
          return tagOutputs(startScan(context, options), read, dataset)
        }
        const counting = {
          columns: [],
          geometries: [],
          rowNumber: undefined,
          batchSize: LARGEST_BATCH_SIZE,
        }
        // A scan fetches further ahead if it has no limit.
        const cap = (limit: number): number => (limit < piece.rows ? limit : ALL_ROWS.limit)
        yield {
          rows: piece.rows,
          weight: weighPart(context, measureRows(piece, footer, read), slots / threads.count),
          scan: ({ offset, limit }) =>
            scan({ offset, limit: cap(projection.order?.limit ?? limit) }),
          count: read.options.filter && ((limit) => scan({ ...counting, limit: cap(limit) })),
        }
      }
    } catch (error) {
      throw inFile(error, file)
    }
  }
}

function* splitFile(
  { file, rows }: Selection,
  footer: Footer,
  isShared: boolean,
): Generator<FileRows> {
  const { deletedRows } = file
  if (rows) return yield { rows: rows.length, take: () => rows }
  if (deletedRows.length === 0 && !isShared) return yield { rows: footer.numRows() }
  const groups = footer.rowGroups()
  for (const { rowGroups, limit } of splitByRowGroups(
    { ...ALL_ROWS, rowGroups: [...groups.keys()] },
    groups,
    1,
  )) {
    const first = groups[rowGroups[0] as number]?.firstRow as number
    const countBetween = (start: number, end: number): number =>
      end - start - countDeletedBefore(deletedRows, end) + countDeletedBefore(deletedRows, start)
    if (countBetween(first, first + limit) === limit) {
      yield { rows: limit, rowGroups }
      continue
    }
    for (let start = first; start < first + limit; start += LISTED_ROWS) {
      const end = Math.min(start + LISTED_ROWS, first + limit)
      yield { rows: countBetween(start, end), take: () => listLive(deletedRows, start, end) }
    }
  }
}

/** In slots. Only a slow source gains from more than one scan for each thread. */
function weighPart(context: FileContext, bytes: number, slotsPerThread: number): number {
  // Even with large files, a second scan fetches while the first decodes.
  const forScan = context.cache
    ? Math.min(bytes / BYTES_PER_SLOT, slotsPerThread / 2)
    : slotsPerThread
  return Math.max(1, forScan, weighFooter(context) / FOOTER_BYTES_PER_SLOT)
}

/** About the decoded size of the columns that are read, as if all were alike. */
function measureRows({ rowGroups }: FileRows, footer: Footer, { options }: FileRead): number {
  const all = footer.rowGroups()
  const bytes = (rowGroups?.map((index) => all[index]) ?? all).reduce(
    (sum, it) => sum + (it?.uncompressedSize ?? 0),
    0,
  )
  const columns = (options.columns?.length ?? 0) + (options.filter ? 1 : 0)
  return (bytes * columns) / (footer.schema().columns.leaves.length || 1)
}

/** Marks each output with its file's read, and a failure with the file. */
function tagOutputs(scan: PartScan, read: FileRead, { openFiles }: DatasetContext): PartScan {
  return (credit, listener) => {
    try {
      return scan(credit, {
        output: (output) => listener.output(Object.assign(output, { read })),
        progress: listener.progress,
        end(failure) {
          openFiles.trim()
          listener.end(failure && { error: inFile(failure.error, read.file) })
        },
      })
    } catch (error) {
      throw inFile(error, read.file)
    }
  }
}
