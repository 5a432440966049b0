// Chooses the files of a read, and their rows, by what is known without scanning them.

import type { Work } from '../../base/clock.js'
import type { Slice } from '../../file/parts/part.js'
import { checkTake } from '../../file/scan/order.js'
import { allocateIndices } from '../arrow/gather.js'
import type { DataFile } from '../files/data-file.js'
import { countLive, locateLive } from '../files/deletions.js'
import type { Residual } from '../filter/compile.js'
import { pruneFile } from '../filter/prune.js'
import { finishWork, partitionPoint, STEPS_PER_PAUSE } from '../work.js'
import type { DatasetContext, Reading, Selection } from './context.js'
import type { Query } from './query.js'

/** Rows of the dataset in some order: the index of each one's file, and its position there. */
export interface Positions {
  files: Uint32Array
  rows: Float64Array
}

/** With `positions`, only those rows. Each file's keep their order. */
export function* selectFiles(
  { files, schema }: DatasetContext,
  whole: Residual,
  pruning: boolean | undefined,
  positions?: Positions,
): Work<Selection[]> {
  const rowsByFile = positions && (yield* groupByFile(positions, files.length))
  const selections: Selection[] = []
  for (const file of files) {
    const rows = rowsByFile?.(file.index)
    if (rows?.length === 0) continue
    const { filter } = pruneFile(whole, file, schema, pruning)
    if (filter) selections.push({ file, filter, rows })
    yield
  }
  return selections
}

function* groupByFile(
  positions: Positions,
  fileCount: number,
): Work<(file: number) => Float64Array> {
  const { places, starts } = yield* placeByFile(positions.files, fileCount)
  const rows = new Float64Array(places.length)
  for (let at = 0; at < places.length; at++) {
    rows[places[at] as number] = positions.rows[at] as number
    if (at % STEPS_PER_PAUSE === 0) yield
  }
  return (file) => rows.subarray(starts[file], starts[file + 1])
}

/** Where each row comes, and where each file starts, if the rows are given file by file. */
export function* placeByFile(
  files: Uint32Array,
  fileCount: number,
): Work<Record<'places' | 'starts', Uint32Array>> {
  const starts = new Uint32Array(fileCount + 1)
  for (let at = 0; at < files.length; at++) {
    ;(starts[(files[at] as number) + 1] as number)++
    if (at % STEPS_PER_PAUSE === 0) yield
  }
  for (let file = 1; file <= fileCount; file++)
    starts[file] = (starts[file] as number) + (starts[file - 1] as number)
  const next = starts.slice()
  const places = allocateIndices(files.length)
  for (let at = 0; at < files.length; at++) {
    places[at] = (next[files[at] as number] as number)++
    if (at % STEPS_PER_PAUSE === 0) yield
  }
  return { places, starts }
}

export function isFileByFile({ files }: Positions): boolean {
  return files.every((file, at) => at === 0 || (files[at - 1] as number) <= file)
}

/** Counts the files up to the last row that is taken, and opens those whose count is unknown. */
export async function locateTake(
  reading: Reading,
  { take, options }: Query,
): Promise<Positions | undefined> {
  if (!take) return undefined
  const { dataset, signal } = reading
  const { files, openFiles } = dataset
  const last = take.reduce((most, row) => Math.max(most, row), -1)
  const uncounted = new Set(files.filter(({ numRows }) => numRows === undefined))
  const opened = openFiles.openInOrder([...uncounted], reading, true)
  const starts: number[] = []
  let total = 0
  for (const file of files) {
    if (total > last) break
    if (uncounted.has(file)) await opened.next()
    starts.push(total)
    total += countLive(file) as number
  }
  if (total <= last) checkTake(options, total)
  return finishWork(locateRows(take, starts, files), signal)
}

function* locateRows(take: Float64Array, starts: number[], all: DataFile[]): Work<Positions> {
  const [files, rows] = [allocateIndices(take.length), new Float64Array(take.length)]
  for (const [at, row] of take.entries()) {
    const index = partitionPoint(starts, (start) => start <= row) - 1
    files[at] = index
    rows[at] = locateLive((all[index] as DataFile).deletedRows, row - (starts[index] as number))
    if (at % STEPS_PER_PAUSE === 0) yield
  }
  return { files, rows }
}

export function slicePositions({ files, rows }: Positions, { offset, limit }: Slice): Positions {
  return {
    files: files.subarray(offset, offset + limit),
    rows: rows.subarray(offset, offset + limit),
  }
}

/** How many rows it gives, if that is known without a scan. */
export function countSelected({ file, filter, rows }: Selection): number | undefined {
  return filter === true ? (rows?.length ?? countLive(file)) : undefined
}

/** Drops the files that are known to lie outside a slice. `isExact`: whether all the rest are needed. */
export function skipBySlice(
  selections: Selection[],
  { offset, limit }: Slice,
): { kept: Selection[]; slice: Slice; isExact: boolean } {
  let [first, end, rows] = [0, 0, 0]
  for (; end < selections.length && rows < offset + limit && limit > 0; end++) {
    const count = countSelected(selections[end] as Selection)
    if (count === undefined)
      return {
        kept: selections.slice(first),
        slice: { offset, limit },
        isExact: !Number.isFinite(limit),
      }
    if (end === first && offset > 0 && count <= offset)
      [first, offset] = [first + 1, offset - count]
    else rows += count
  }
  return { kept: selections.slice(first, end), slice: { offset, limit }, isExact: true }
}
