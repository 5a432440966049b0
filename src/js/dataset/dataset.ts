import { checkOptions } from '../base/check.js'
import { ParquetError } from '../base/error.js'
import type { Bytes, SchemaField } from '../base/types.js'
import { DESCRIBE } from '../engine/batch.js'
import type { Driver } from '../file/scan/driver.js'
import type { Sink } from '../file/scan/sink.js'
import { BatchIterator } from '../file/sinks/batches.js'
import { Collector } from '../file/sinks/collector.js'
import { streamMessages } from '../file/sinks/stream.js'
import { finishWhole } from '../file/sinks/whole.js'
import { DATASET_COUNT_RULES, DATASET_READ_RULES } from './options.js'
import type { DatasetContext } from './read/context.js'
import { explainRead } from './read/explain.js'
import { countRows, startRead } from './read/start.js'
import { describeSchema } from './schema/resolve.js'
import type {
  Dataset,
  DatasetCountOptions,
  DatasetFile,
  DatasetPlan,
  DatasetReadOptions,
} from './types.js'

// Where the engine has no `using`, compilers lower it to this registered symbol.
const dispose: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose')

export class OpenDataset implements Dataset {
  readonly schema: SchemaField[]
  readonly files: DatasetFile[]
  readonly metadata: Dataset['metadata']
  declare [dispose]: () => void
  #context: DatasetContext | undefined

  static {
    Object.assign(OpenDataset.prototype, { [dispose]: OpenDataset.prototype.close })
    Object.assign(OpenDataset.prototype.batches, { [DESCRIBE]: true })
  }

  constructor(context: DatasetContext, files: DatasetFile[], metadata: Dataset['metadata']) {
    this.#context = context
    this.schema = describeSchema(context.schema)
    this.files = files
    this.metadata = metadata
  }

  async count(options?: DatasetCountOptions): Promise<number> {
    return countRows(this.#open(), checkOptions(options, DATASET_COUNT_RULES))
  }

  async read(given?: DatasetReadOptions): Promise<Bytes> {
    const context = this.#open()
    const options = checkOptions(given, DATASET_READ_RULES)
    const fileBytes = context.files.reduce((sum, { byteLength = 0 }) => sum + byteLength, 0)
    const collector = new Collector(context.limits.outputBytes, fileBytes)
    await startRead(context, options, collector).finish()
    return finishWhole(collector, options.signal)
  }

  batches(options?: DatasetReadOptions): AsyncIterableIterator<Bytes[]> {
    const isDescribed = DESCRIBE in Object(options)
    const start = (sink: Sink): Driver => this.#startRead(options, sink, isDescribed)
    return new BatchIterator(start, isDescribed, options?.reuseBuffers === true)
  }

  stream(options?: DatasetReadOptions): ReadableStream<Bytes> {
    return streamMessages((sink) => this.#startRead(options, sink))
  }

  async explain(options?: DatasetReadOptions): Promise<DatasetPlan> {
    return explainRead(this.#open(), checkOptions(options, DATASET_READ_RULES))
  }

  close(): void {
    this.#context?.openFiles.close()
    this.#context = undefined
  }

  #open(): DatasetContext {
    if (this.#context) return this.#context
    throw new ParquetError(
      'INVALID_OPTION',
      'The dataset is closed. Open it again with openDataset().',
    )
  }

  #startRead(options: unknown, sink: Sink, isDescribed = false): Driver {
    const rules = isDescribed ? { ...DATASET_READ_RULES, [DESCRIBE]() {} } : DATASET_READ_RULES
    return startRead(this.#open(), checkOptions<DatasetReadOptions>(options, rules), sink)
  }
}
