// One read of a dataset:
//
//   files --> prune --> take --> order --> slice --> scan --> conform --> sink

import { throwIfAborted } from '../../base/abort.js'
import { DictionaryMerger } from '../../file/parts/dictionaries.js'
import { joinParts } from '../../file/parts/join.js'
import { ALL_ROWS, type Slice } from '../../file/parts/part.js'
import { Driver, type Producer, produceAfter } from '../../file/scan/driver.js'
import { ProgressMeter } from '../../file/scan/progress.js'
import type { Sink } from '../../file/scan/sink.js'
import { LARGEST_BATCH_SIZE } from '../../file/scan/translate.js'
import { writeSchema } from '../arrow/schema-message.js'
import { BatchWriter, listDictionaries } from '../arrow/writer.js'
import type { DatasetCountOptions, DatasetReadOptions } from '../types.js'
import { finishWork } from '../work.js'
import type { DatasetContext, Selection } from './context.js'
import { conformBatches, planParts } from './parts.js'
import type { Preparing } from './pass.js'
import { Preparation } from './preparation.js'
import { createQuery, type Query } from './query.js'
import { gatherBatches, type HeldRows, holdRows } from './reorder.js'
import { countSelected, isFileByFile, locateTake, selectFiles, slicePositions } from './select.js'
import { findOrder } from './sort.js'

interface Plan {
  selections: Selection[]
  slice: Slice
  held?: HeldRows
}

/** `options` must have been checked. */
export function startRead(
  dataset: DatasetContext,
  options: DatasetReadOptions,
  sink: Sink,
): Driver {
  throwIfAborted(options.signal)
  const meter = new ProgressMeter(undefined, options.onProgress)
  const producer = produceAfter(createQuery(dataset.schema, options), (query) => {
    const { fields } = query
    sink.schema?.(writeSchema(fields, dataset.schema.metadata), {
      fields: () => fields,
      dictionaryCount: () => listDictionaries(fields).length,
    })
    const preparation = new Preparation(dataset, meter.traffic, planRead.bind(undefined, query))
    return preparation.before((plan) => produceRows(dataset, query, plan, sink, meter))
  })
  return new Driver(producer, meter, options.signal)
}

export async function countRows(
  dataset: DatasetContext,
  options: DatasetCountOptions,
): Promise<number> {
  throwIfAborted(options.signal)
  const meter = new ProgressMeter(undefined, options.onProgress)
  const { traffic } = meter
  // Neither the order nor the added columns change the count.
  const unnamed = {
    ...options,
    columns: [],
    rowNumber: undefined,
    fileName: undefined,
    batchSize: LARGEST_BATCH_SIZE,
  }
  const producer = produceAfter(createQuery(dataset.schema, unnamed), (query) =>
    new Preparation(dataset, traffic, selectRows.bind(undefined, query)).before((selections) => {
      for (const selection of selections) meter.rows += countSelected(selection) ?? 0
      const uncounted = selections.filter((selection) => countSelected(selection) === undefined)
      return joinParts(planParts({ dataset, traffic }, query, uncounted, ALL_ROWS), {
        freesBatches: true,
        batch({ rows }) {
          meter.rows += rows
        },
      })
    }),
  )
  await new Driver(producer, meter, options.signal).finish()
  return meter.rows
}

async function selectRows(query: Query, reading: Preparing): Promise<Selection[]> {
  const taken = await locateTake(reading, query)
  return finishWork(
    selectFiles(reading.dataset, query.filter, query.options.pruning, taken),
    reading.signal,
  )
}

async function planRead(query: Query, reading: Preparing): Promise<Plan> {
  const { dataset, signal } = reading
  const { filter, keys, slice, options } = query
  let positions = await locateTake(reading, query)
  if (slice.limit === 0) return { selections: [], slice }
  if (keys.length > 0 || filter !== true || !positions) {
    const selections = await finishWork(
      selectFiles(dataset, filter, options.pruning, positions),
      signal,
    )
    if (keys.length === 0 && (!positions || isFileByFile(positions))) return { selections, slice }
    positions = await findOrder(reading, query, selections, positions)
  }
  positions = slicePositions(positions, slice)
  const selections = await finishWork(
    selectFiles(dataset, true, options.pruning, positions),
    signal,
  )
  const held = isFileByFile(positions)
    ? undefined
    : await holdRows(reading, query, selections, positions)
  return { selections, slice: ALL_ROWS, held }
}

function produceRows(
  dataset: DatasetContext,
  query: Query,
  { selections, slice, held }: Plan,
  sink: Sink,
  meter: ProgressMeter,
): Producer {
  const { fields, filter, take } = query
  const { outputBytes } = dataset.limits
  const writer = new BatchWriter(fields, sink, meter, outputBytes)
  const known = selections.reduce(
    (sum, selection) => sum + (countSelected(selection) ?? Number.NaN),
    0,
  )
  if (!Number.isNaN(known))
    meter.totals = { totalRows: Math.max(0, Math.min(slice.limit, known - slice.offset)) }
  if (held) {
    held.merger.finish(sink)
    return gatherBatches(held, query, writer)
  }
  const keepsUnused =
    filter === true && !take && query.slice.offset === 0 && !Number.isFinite(query.slice.limit)
  const merger =
    sink.kind === 'whole' ? new DictionaryMerger(fields, keepsUnused, outputBytes) : undefined
  const consumer = conformBatches((vectors, rows) => {
    if (merger) merger.remap(vectors)
    else writer.dictionaries(vectors)
    writer.batch(vectors, rows)
  })
  const parts = planParts({ dataset, traffic: meter.traffic }, query, selections, slice)
  return joinParts(parts, { ...consumer, end: () => merger?.finish(sink) })
}
