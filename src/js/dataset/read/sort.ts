// Finds the rows of an ordered read, by passes that read only the filter's columns and the keys.
//
// Each file's scan sorts its own rows, and these runs are merged here. With a limit of k, files are
// visited in waves of 1, 2, 4 and so on, the most promising first. Only the best k rows are kept,
// and each wave's filter asks for rows that beat the kth, so that most files are pruned.

import { ParquetError } from '../../base/error.js'
import type { Vector } from '../../values/vectors.js'
import { numberReader } from '../arrow/numbers.js'
import { combine } from '../filter/compile.js'
import { findBounds, findConstant, pruneFile } from '../filter/prune.js'
import { INT64 } from '../schema/fields.js'
import { applyTypeOptions, selectFields } from '../schema/project.js'
import { finishWork } from '../work.js'
import { Candidates } from './candidates.js'
import type { DatasetContext, Selection } from './context.js'
import {
  compareKeys,
  DESCENDING,
  filterBetter,
  findPath,
  type KeyValue,
  keyReader,
} from './keys.js'
import { conformBatches } from './parts.js'
import { type Preparing, startPass } from './pass.js'
import type { Projection, Query, SortKey } from './query.js'
import type { Positions } from './select.js'

const LARGEST_WAVE = 256
/** With a limit, the worse rows are dropped when there are so many more than twice the limit. */
const SPARE_ROWS = 4096
/** What JavaScript takes to hold and sort a row's place, and each of its keys. */
const ROW_BYTES = 48
const KEY_BYTES = 32

/** The first `offset + limit` rows. `taken` are those of `take`, which the selections must be of. */
export async function findOrder(
  reading: Preparing,
  query: Query,
  selections: Selection[],
  taken: Positions | undefined,
): Promise<Positions> {
  const { dataset, signal } = reading
  const { keys, slice, options } = query
  const count = slice.offset + slice.limit
  const int96 = options.int96 === 'ns' ? 'ns' : 'us'
  const fields = selectFields(
    dataset.schema.fields,
    keys.map(({ column }) => column.id),
  ).map((field) => applyTypeOptions(field, { int96, dictionary: false, geometries: [] }))
  const { pruning, invalidUtf8, verifyChecksums } = options
  const projection: Projection = {
    fields,
    geometries: [],
    options: {
      pruning,
      invalidUtf8,
      verifyChecksums,
      // No field has this name, since it is longer than theirs.
      rowNumber: `${fields.map(({ name }) => name)}#`,
    },
    // The rows of a take must come in its order, to be found in it.
    order: taken ? undefined : { keys, limit: count },
  }
  const candidates = new Candidates(keys)
  const paths = keys.map(({ column }) => findPath(fields, column.id) as number[])
  const findPlace = taken && placeFinder(taken)
  const consumer = conformBatches((vectors, rows, scan) => {
    const { index } = scan.read.file
    const readRow = numberReader(INT64, (scan.vectors.at(-1) as Vector).data)
    for (let at = 0; at < rows; at++) {
      const row = Number(readRow(at))
      candidates.files.push(index)
      candidates.rows.push(row)
      if (findPlace) candidates.places.push(findPlace(index, row))
    }
    for (const [key, path] of paths.entries()) {
      const read = keyReader(fields, vectors, path)
      for (let at = 0; at < rows; at++) {
        const value = read(at)
        candidates.keys[key]?.push(value)
        if (typeof value === 'string') candidates.bytes += value.length
      }
    }
    candidates.bytes += rows * (ROW_BYTES + KEY_BYTES * keys.length)
  })

  const visit = async (wave: Selection[]): Promise<void> => {
    for (const pass = startPass(reading, projection, wave, consumer); await pass.advance(); ) {
      const limit = dataset.limits.outputBytes
      if (
        candidates.rows.length > 2 * count + SPARE_ROWS ||
        (candidates.bytes > limit && candidates.rows.length > count)
      )
        await finishWork(candidates.keep(count), signal)
      if (candidates.bytes <= limit) continue
      throw new ParquetError(
        'LIMIT',
        `The keys of the sort have at least ${Math.round(candidates.bytes)} bytes, and the limit is ${limit}. Give a limit or a filter, or raise limits.outputBytes.`,
      )
    }
  }

  if (taken || !Number.isFinite(count)) await visit(selections)
  else {
    const waiting = rankFiles(dataset, selections, keys[0] as SortKey, pruning).reverse()
    for (let size = 1; waiting.length > 0; size = Math.min(2 * size, LARGEST_WAVE)) {
      const last = count - 1
      const values = candidates.keys.map((all) => all[last] as KeyValue)
      const thresholds =
        last < candidates.rows.length &&
        [false, true].map((tiesWin) => filterBetter(keys, values, int96, tiesWin))
      const wave: Selection[] = []
      while (wave.length < size && waiting.length > 0) {
        const { file, filter: own } = waiting.pop() as Selection
        const better = thresholds
          ? thresholds[Number(file.index < (candidates.files[last] as number))]
          : true
        const { filter } = pruneFile(
          combine('and', [own, better ?? true]),
          file,
          dataset.schema,
          pruning,
        )
        if (filter) wave.push({ file, filter })
      }
      await visit(wave)
      if (candidates.rows.length >= count) await finishWork(candidates.keep(count), signal)
    }
  }
  return finishWork(candidates.finish(count), signal)
}

/** Each file's matches come in the order of the take, so one walk through its places finds them. */
function placeFinder({ files, rows }: Positions): (file: number, row: number) => number {
  const nextOfFile = new Uint32Array(files.length)
  const cursors = new Map<number, number>()
  for (let at = files.length - 1; at >= 0; at--) {
    nextOfFile[at] = cursors.get(files[at] as number) ?? files.length
    cursors.set(files[at] as number, at)
  }
  return (file, row) => {
    let at = cursors.get(file) as number
    while (at < rows.length && rows[at] !== row) at = nextOfFile[at] as number
    cursors.set(file, nextOfFile[at] ?? at)
    return at
  }
}

/** Best first, by the first key's partition value or bound. Failing those, later files tend to hold later values. */
function rankFiles(
  { schema }: DatasetContext,
  selections: Selection[],
  { column, flags }: SortKey,
  pruning = true,
): Selection[] {
  const isDescending = Boolean(flags & DESCENDING)
  const ranked = selections.map((selection) => {
    const constant = findConstant(column, selection.file, schema)
    const bounds = pruning ? findBounds(column, selection.file, schema) : undefined
    return {
      selection,
      best: constant === undefined ? (isDescending ? bounds?.end : bounds?.start) : constant,
    }
  })
  const known = ranked.filter(({ best }) => best !== undefined)
  const unknown = ranked.filter(({ best }) => best === undefined)
  known.sort((left, right) => compareKeys(left.best ?? null, right.best ?? null, flags))
  return [...known, ...(isDescending ? unknown.reverse() : unknown)].map(
    ({ selection }) => selection,
  )
}
