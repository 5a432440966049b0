import { checkOptions } from '../base/check.js'
import { ParquetError } from '../base/error.js'
import type {
  Bytes,
  ColumnChunk,
  CountOptions,
  Metadata,
  ParquetFile,
  Plan,
  ReadOptions,
  SchemaField,
} from '../base/types.js'
import { DESCRIBE } from '../engine/batch.js'
import { COUNT_RULES, READ_RULES } from './options.js'
import type { Driver } from './scan/driver.js'
import type { Sink } from './scan/sink.js'
import { type FileContext, startScan } from './scan/start.js'
import { BatchIterator } from './sinks/batches.js'
import { streamMessages } from './sinks/stream.js'
import { countRows, explainRead } from './sinks/summaries.js'
import { readWhole } from './sinks/whole.js'

// Where the engine has no `using`, compilers lower it to this registered symbol.
const dispose: typeof Symbol.dispose = Symbol.dispose ?? Symbol.for('Symbol.dispose')

export class OpenFile implements ParquetFile {
  readonly numRows: number
  declare [dispose]: () => void
  readonly #footer: FileContext['footer']
  readonly #source: Pick<Metadata, 'byteLength' | 'downloaded'> = {}
  #context: FileContext | undefined
  #metadata: Metadata | undefined

  constructor(context: FileContext) {
    if (!(dispose in this)) completeClass()
    this.#context = context
    this.#footer = context.footer
    const { byteLength, isDownloaded } = context.input
    if (byteLength !== undefined) this.#source.byteLength = byteLength
    if (isDownloaded) this.#source.downloaded = true
    this.numRows = context.footer.numRows()
  }

  get schema(): SchemaField[] {
    return this.#footer.schema().fields
  }

  get metadata(): Metadata {
    this.#metadata ??= { ...this.#source, ...this.#footer.metadata() }
    return this.#metadata
  }

  columnChunks(rowGroup: number): ColumnChunk[] {
    const { footer } = this.#open()
    footer.checkRowGroup(rowGroup, 'rowGroup')
    return footer.columnChunks(rowGroup)
  }

  async count(options?: CountOptions): Promise<number> {
    return countRows(this.#open(), checkOptions<CountOptions>(options, COUNT_RULES))
  }

  async read(options?: ReadOptions): Promise<Bytes> {
    return readWhole(this.#open(), checkOptions<ReadOptions>(options, READ_RULES))
  }

  batches(options?: ReadOptions): AsyncIterableIterator<Bytes[]> {
    const isDescribed = DESCRIBE in Object(options)
    const start = (sink: Sink): Driver => this.#startScan(options, sink, isDescribed)
    return new BatchIterator(start, isDescribed, options?.reuseBuffers === true)
  }

  stream(options?: ReadOptions): ReadableStream<Bytes> {
    return streamMessages((sink) => this.#startScan(options, sink))
  }

  async explain(options?: ReadOptions): Promise<Plan> {
    return explainRead(this.#open(), checkOptions<ReadOptions>(options, READ_RULES))
  }

  close(): void {
    if (!this.#context) return
    this.#context.executor?.close()
    this.#context = undefined
    this.#footer.detach()
  }

  #open(): FileContext {
    if (this.#context) return this.#context
    throw new ParquetError(
      'INVALID_OPTION',
      'The file is closed. Open it again with openParquet().',
    )
  }

  #startScan(options: unknown, sink: Sink, isDescribed = false): Driver {
    const rules = isDescribed ? { ...READ_RULES, [DESCRIBE]() {} } : READ_RULES
    return startScan(this.#open(), checkOptions<ReadOptions>(options, rules), sink)
  }
}

/** Inside the class, these would keep it in the bundle of a page that only calls `readParquet`. */
function completeClass(): void {
  OpenFile.prototype[dispose] = function (this: OpenFile) {
    this.close()
  }
  Object.assign(OpenFile.prototype.batches, { [DESCRIBE]: true })
}
