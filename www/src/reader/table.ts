import { type Filter, openParquet, type ParquetFile } from 'marquetry'
import { describeFields, type Field } from '../model/fields'
import type { Problem } from '../model/problem'
import type { Source } from '../model/source'
import { writeValue } from '../query/code'
import { classify } from './failures'
import type { Meter } from './meter'
import { Selection } from './selection'

/** Someone is watching, and can try again, so a server that hangs is given up on after 20 s. */
const PATIENCE = { timeout: 10_000, retries: 1 }

/** What is open, and the rows that the current filter keeps of it. */
export class Table {
  readonly schema: Field[]
  #current: { key: string; selection: Selection } | undefined

  static async open(source: Source, meter: Meter): Promise<Table> {
    const isLocal = !('url' in source)
    try {
      const file = await (isLocal
        ? openParquet(meter.watchBlob(source.file))
        : openParquet(source.url, { ...PATIENCE, fetch: meter.fetch }))
      return new Table(file, isLocal)
    } catch (error) {
      throw classify(error, { isLocal, isOpen: false })
    }
  }

  private constructor(
    readonly data: ParquetFile,
    private readonly isLocal: boolean,
  ) {
    this.schema = describeFields(data.schema, data.metadata)
  }

  select(filter: Filter | undefined): Selection {
    const key = writeValue(filter)
    if (this.#current?.key !== key) {
      this.#current?.selection.close()
      this.#current = { key, selection: new Selection(this.data, filter) }
    }
    return this.#current.selection
  }

  explain(error: unknown): Problem {
    return classify(error, { isLocal: this.isLocal, isOpen: true })
  }
}
