import { ParquetError } from '../base/error.js'
import { resolveLimits } from '../base/limits.js'
import type { ParquetFile, ReadOptions } from '../base/types.js'
import { DESCRIBE, type DescribedBatch } from '../engine/batch.js'
import { Budget, costOfObject } from '../values/decode/budget.js'
import type { Context, Decoder, Forms, Reader } from '../values/decode/decoder.js'
import { bindAll, fieldDecoder } from '../values/decode/nested.js'
import { asBigInt, asDate } from '../values/decode/times.js'
import { type OutputField, resolveFields } from '../values/fields.js'
import { viewVectors } from '../values/vectors.js'
import { findHeapShare } from './heap.js'
import { pickReadOptions, type RowOptions } from './options.js'

export interface ColumnBatch {
  fields: OutputField[]
  /** One per field. They serve only until the next batch is asked for, unlike what they give. */
  readers: Reader[]
  length: number
  /** The mean cost of a row, beyond what the readers spend. */
  rowCost: number
  /** The same for all batches of a read. */
  budget: Budget
}

/** Small enough for a batch's buffers to stay in the cache while its rows are made. */
const BATCH_SIZE = 8192

/** Gives at least one batch, so that a read of no rows has fields too. `options` must be checked. */
export async function* scanColumns(
  file: ParquetFile,
  options: RowOptions,
  forms?: Forms,
): AsyncGenerator<ColumnBatch, undefined> {
  const { depth, outputBytes } = resolveLimits(options.limits)
  const budget = new Budget(options.limits?.outputBytes ?? findHeapShare() ?? outputBytes)
  const context: Context = {
    time: options.timestamp === 'bigint' ? asBigInt : asDate,
    json: 'parse',
    map: 'map',
    ...forms,
    decimalAsFloat: options.decimal === 'float64',
    int64AsFloat: options.int64 === 'float64',
    binaryAsString: options.binaryAsString ?? false,
    replacesInvalidUtf8: options.invalidUtf8 === 'replace',
    depth,
    budget,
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
    fields ??= resolveFields(batch.fields, file.metadata.keyValue.get('geo'))
    if (batch.rows === 0) {
      yield { fields, readers: [], length: 0, rowCost: 0, budget }
      continue
    }
    decoders ??= fields.map((field) => fieldDecoder(field, context))
    const vectors = viewVectors(batch)
    const rowCost = costOfObject(fields, vectors, context.time === asDate)
    yield { fields, readers: bindAll(decoders, vectors), length: batch.rows, rowCost, budget }
  }
  return undefined
}

function batchOptions(file: ParquetFile, options: RowOptions): ReadOptions & { [DESCRIBE]: true } {
  return {
    ...pickReadOptions(options),
    batchSize: options.batchSize ?? BATCH_SIZE,
    // A wrapper might read ahead.
    reuseBuffers: options.reuseBuffers ?? DESCRIBE in file.batches,
    dictionary: options.dictionary ?? true,
    decimal: options.decimal === 'float64' ? 'float64' : 'string',
    // The decoders apply it, because it must spare the bytes of Variant and GeoParquet.
    binaryAsString: false,
    [DESCRIBE]: true,
  }
}
