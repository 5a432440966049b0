// Rows that are wanted in an order which goes back and forth between files. They are read file by
// file and held, and batches are gathered from them.

import { ParquetError } from '../../base/error.js'
import { DictionaryMerger } from '../../file/parts/dictionaries.js'
import type { Producer } from '../../file/scan/driver.js'
import { DEFAULT_BATCH_SIZE } from '../../file/scan/translate.js'
import type { Vector } from '../../values/vectors.js'
import { allocateIndices, gather, type Picks } from '../arrow/gather.js'
import { type BatchWriter, flatten, measure } from '../arrow/writer.js'
import { finishWork, partitionPoint } from '../work.js'
import type { Selection } from './context.js'
import { conformBatches } from './parts.js'
import { type Preparing, startPass } from './pass.js'
import type { Projection } from './query.js'
import { type Positions, placeByFile } from './select.js'

/** Smaller than a scan's batches, since the event loop waits for each. */
const BATCH_BYTES = 2 * 2 ** 20

export interface HeldRows {
  batches: Vector[][]
  /** The first row of each batch. */
  starts: number[]
  /** For each row of the output, its number among those held. */
  places: Uint32Array
  bytes: number
  /** It has the one dictionary of each column that all the batches refer to. */
  merger: DictionaryMerger
}

/** `selections` must be of `positions`. */
export async function holdRows(
  reading: Preparing,
  projection: Projection,
  selections: Selection[],
  positions: Positions,
): Promise<HeldRows> {
  const { files, limits } = reading.dataset
  const { fields } = projection
  const { places } = await finishWork(placeByFile(positions.files, files.length), reading.signal)
  const merger = new DictionaryMerger(fields, false, limits.outputBytes)
  const held: HeldRows = { batches: [], starts: [], places, bytes: 0, merger }
  let count = 0
  const keep = (vectors: Vector[], rows: number): void => {
    merger.remap(vectors)
    held.batches.push(vectors.map(withoutDictionaries))
    held.starts.push(count)
    count += rows
    held.bytes += measure(flatten(fields, vectors))
    if (held.bytes <= limits.outputBytes) return
    throw new ParquetError(
      'LIMIT',
      `The rows to put in order have at least ${held.bytes} bytes, and the limit is ${limits.outputBytes}. Give a limit, select fewer columns, or raise limits.outputBytes.`,
    )
  }
  await startPass(reading, projection, selections, conformBatches(keep, false)).finish()
  return held
}

function withoutDictionaries(vector: Vector): Vector {
  return { ...vector, dictionary: undefined, children: vector.children.map(withoutDictionaries) }
}

/** The sink must have been given the merged dictionaries. */
export function gatherBatches(
  { batches, starts, places, bytes }: HeldRows,
  { fields, options }: Projection,
  writer: BatchWriter,
): Producer {
  const fitting = Math.ceil((BATCH_BYTES * places.length) / bytes)
  const batchSize = Math.min(options.batchSize ?? DEFAULT_BATCH_SIZE, fitting)
  const columns = fields.map((_, at) => batches.map((vectors) => vectors[at] as Vector))
  let done = 0
  return {
    resources: { close() {} },
    run(shouldYield) {
      if (done === places.length) return false
      if (shouldYield()) return undefined
      const rows = places.subarray(done, done + batchSize)
      const picks: Picks = {
        vectors: allocateIndices(rows.length),
        slots: allocateIndices(rows.length),
      }
      for (let at = 0; at < rows.length; at++) {
        const row = rows[at] as number
        const batch = partitionPoint(starts, (start) => start <= row) - 1
        picks.vectors[at] = batch
        picks.slots[at] = row - (starts[batch] as number)
      }
      done += rows.length
      writer.batch(
        fields.map((field, at) => gather(field, columns[at] as Vector[], picks)),
        rows.length,
      )
      return true
    },
  }
}
