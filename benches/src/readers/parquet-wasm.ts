import type { RecordBatch } from 'parquet-wasm/esm'
import { BATCH_ROWS, type Input, type Task } from '../task.js'

let loaded: Promise<typeof import('parquet-wasm/esm')> | undefined

export function load({ compile }: Input): Promise<typeof import('parquet-wasm/esm')> {
  loaded ??= import('parquet-wasm/esm').then(async (library) => {
    await library.default({ module_or_path: await compile('parquet-wasm') })
    return library
  })
  return loaded
}

export const streamed: Task = async (input) => {
  const { ParquetFile } = await load(input)
  // It streams from a Blob or a URL only.
  const blob = new Blob([input.bytes])
  return async (emit) => {
    const file = await ParquetFile.fromFile(blob)
    const batches: ReadableStream<RecordBatch> = await file.stream({ batchSize: BATCH_ROWS })
    for await (const batch of batches) emit({ table: [batch.intoIPCStream()] })
    file.free()
  }
}

export const whole: Task = async (input) => {
  const { readParquet } = await load(input)
  return (emit) => {
    emit({ table: [readParquet(input.bytes, { batchSize: BATCH_ROWS }).intoIPCStream()] })
  }
}

/** Its way without a copy: the batches stay in its memory, behind Arrow's C Data Interface. */
export const ffi: Task = async (input) => {
  const { readParquet } = await load(input)
  return (emit) => {
    const table = readParquet(input.bytes, { batchSize: BATCH_ROWS })
    for (let index = 0; index < table.numBatches; index++) {
      // Only a check asks for this copy of the buffers that are about to be exported.
      emit({
        get table() {
          return [(table.recordBatch(index) as RecordBatch).intoIPCStream()]
        },
      })
    }
    table.intoFFI().free()
  }
}
