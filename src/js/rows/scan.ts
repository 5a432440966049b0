import { resolveLimits } from '../base/limits.js'
import type { ParquetFile, ReadOptions } from '../base/types.js'
import { Budget, estimateBytes } from './budget.js'
import { type Column, joinColumns } from './columns.js'
import type { Context, Forms, Reader } from './decoder.js'
import { parseSchema } from './ipc/schema.js'
import { BatchParser } from './ipc/vectors.js'
import { bindAll, columnDecoder } from './nested.js'
import { pickReadOptions, type RowOptions } from './options.js'
import { AS_BIGINTS, AS_DATES } from './times.js'

export interface ColumnBatch {
  columns: Column[]
  /** One per column. */
  readers: Reader[]
  length: number
  /** What the rows would take if all were kept, beyond what the readers spend. */
  bytes: number
  /** The same for all batches of a read. */
  budget: Budget
}

/** Small enough for a batch's buffers to stay in the cache while its rows are made. */
const BATCH_SIZE = 8192

/** `options` must have been checked. */
export async function* scanColumns(
  file: ParquetFile,
  options: RowOptions,
  forms: Forms = { times: options.timestamp === 'bigint' ? AS_BIGINTS : AS_DATES },
): AsyncGenerator<ColumnBatch, undefined> {
  const { depth, outputBytes } = resolveLimits(options.limits)
  const context: Context = {
    ...forms,
    decimalAsFloat: options.decimal === 'float64',
    int64AsFloat: options.int64 === 'float64',
    binaryAsString: options.binaryAsString ?? false,
    depth,
    budget: new Budget(outputBytes),
  }
  let decode: ((messages: Uint8Array[]) => ColumnBatch) | undefined
  for await (const messages of file.batches(arrowOptions(options))) {
    decode ??= batchDecoder(joinColumns(parseSchema(messages[0] as Uint8Array), file), context)
    yield decode(messages)
  }
  return undefined
}

/** The options of the Arrow read that rows are made from. */
export function arrowOptions(options: RowOptions): ReadOptions {
  return {
    ...pickReadOptions(options),
    batchSize: options.batchSize ?? BATCH_SIZE,
    dictionary: options.dictionary ?? true,
    decimal: options.decimal === 'float64' ? 'float64' : 'string',
    // The decoders apply it, because it must spare the bytes of Variant and GeoParquet.
    binaryAsString: false,
  }
}

function batchDecoder(
  columns: Column[],
  context: Context,
): (messages: Uint8Array[]) => ColumnBatch {
  const parser = new BatchParser(columns)
  const decoders = columns.map((column) => columnDecoder(column, context))
  return (messages) => {
    const batch = parser.parse(messages)
    return {
      columns,
      readers: bindAll(decoders, batch.vectors),
      length: batch.length,
      bytes: estimateBytes(batch),
      budget: context.budget,
    }
  }
}
