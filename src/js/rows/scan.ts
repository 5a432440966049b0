import { ParquetError } from '../base/error.js'
import { resolveLimits } from '../base/limits.js'
import type { Metadata, ParquetFile, ReadOptions } from '../base/types.js'
import { AS_NUMBERS, DESCRIBE, type DescribedBatch } from '../engine/batch.js'
import { Budget } from '../values/decode/budget.js'
import type { Context, Decoder, Forms, Reader } from '../values/decode/decoder.js'
import { bindAll, fieldDecoder } from '../values/decode/nested.js'
import { asBigInt, asDate, asNumber } from '../values/decode/times.js'
import { type OutputField, resolveFields } from '../values/fields.js'
import { asText } from '../values/format-time.js'
import { type Vector, viewVectors } from '../values/vectors.js'
import { findHeapShare } from './heap.js'
import { pickReadOptions, type RowOptions } from './options.js'

/** What rows need of an open file or a dataset. */
export interface Readable extends Pick<ParquetFile, 'batches'> {
  metadata: Pick<Metadata, 'byteLength' | 'createdBy'>
}

export interface ColumnBatch {
  fields: OutputField[]
  /** One per field. They serve only until the next batch is asked for, unlike what readers give. */
  vectors: Vector[]
  readers: Reader[]
  length: number
  /** Of the read's rows, with this batch and by the footer's claim. Unknown under a filter. */
  fractionDone?: number | undefined
  // The rest is the same for all batches of a read.
  context: Context
  budget: Budget
  fileBytes: number
  signal: AbortSignal | undefined
}

/** Small enough for a batch's buffers to stay in the cache while its rows are made. */
const BATCH_SIZE = 8192

const TIME_FORMS = { date: asDate, bigint: asBigInt, number: asNumber, iso: asText }

/** Gives at least one batch, so that a read of no rows has fields too. `options` must be checked. */
export async function* scanColumns(
  file: Readable,
  options: RowOptions,
  forms?: Partial<Forms>,
): AsyncGenerator<ColumnBatch, undefined> {
  const { depth, outputBytes } = resolveLimits(options.limits)
  const budget = new Budget(options.limits?.outputBytes ?? findHeapShare() ?? outputBytes)
  const isJsonSafe = options.values === 'json'
  const context: Context = {
    time: TIME_FORMS[options.timestamp ?? (isJsonSafe ? 'iso' : 'date')],
    json: options.json ?? (isJsonSafe ? 'text' : 'parse'),
    map: options.map ?? (isJsonSafe ? 'json' : 'map'),
    interval: isJsonSafe ? 'text' : 'bytes',
    ...forms,
    list: options.list ?? 'array',
    int64: options.int64 ?? (isJsonSafe ? 'json' : 'int64'),
    isJsonSafe,
    decimalAsFloat: options.decimal === 'float64',
    binaryAsString: options.binaryAsString ?? false,
    replacesInvalidUtf8: options.invalidUtf8 === 'replace',
    depth,
    budget,
  }
  const shared = {
    context,
    budget,
    fileBytes: file.metadata.byteLength ?? 0,
    signal: options.signal,
  }
  let fields: OutputField[] | undefined
  let decoders: Decoder[] | undefined
  for await (const batch of file.batches(
    batchOptions(file, options),
  ) as AsyncIterable<DescribedBatch>) {
    if (!batch.layouts) {
      throw new ParquetError(
        'INVALID_OPTION',
        'A wrapper of a file must pass on the options of batches(), and its batches, whole.',
      )
    }
    fields ??= resolveFields(batch.fields, file.metadata)
    if (batch.rows === 0) {
      yield { ...shared, fields, vectors: [], readers: [], length: 0 }
      continue
    }
    decoders ??= fields.map((field) => fieldDecoder(field, context))
    const vectors = viewVectors(batch)
    const { rows: length, fractionDone } = batch
    yield { ...shared, fields, vectors, readers: bindAll(decoders, vectors), length, fractionDone }
  }
  return undefined
}

function batchOptions(file: Readable, options: RowOptions): ReadOptions & { [DESCRIBE]: true } {
  return {
    ...pickReadOptions(options),
    batchSize: options.batchSize ?? BATCH_SIZE,
    // A wrapper might read ahead.
    reuseBuffers: options.reuseBuffers ?? DESCRIBE in file.batches,
    dictionary: options.dictionary ?? true,
    decimal: options.decimal === 'float64' ? 'float64' : 'string',
    // The decoders apply it, because it must spare the bytes of Variant and GeoParquet.
    binaryAsString: false,
    geometry: (options.geometry ?? 'wkb') === 'wkb' ? (AS_NUMBERS as never) : options.geometry,
    [DESCRIBE]: true,
  }
}
