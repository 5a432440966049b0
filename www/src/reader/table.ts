import type { Decryption, Filter } from 'marquetry'
import type { DatasetFile } from 'marquetry/dataset'
import { describeFields, type Field } from '../model/fields'
import type { Keys } from '../model/keys'
import type { Problem } from '../model/problem'
import type { Source } from '../model/source'
import { writeValue } from '../query/write-value'
import { openWithKeys } from './decryption'
import { classify } from './failures'
import type { Meter } from './meter'
import { type Data, type Member, Opener } from './opener'
import { DatasetSelection } from './selection/dataset'
import { FileSelection } from './selection/file'
import type { Selection } from './selection/selection'

export interface TableInfo {
  schema: Field[]
  /** Unknown for a remote dataset, which would have to open all its files. */
  numRows?: number
  byteLength?: number
  createdBy?: string
  /** Whether a server sent all of the file, since it does not serve ranges. */
  downloaded?: boolean
  /** The paths of a dataset's files. */
  files?: string[]
  isDecrypted: boolean
}

/** What is open, and the rows that the current filter keeps of it. */
export class Table {
  readonly schema: Field[]
  #current: { key: string; selection: Selection } | undefined
  #member: { index: number; member: Member } | undefined

  static async open(source: Source, keys: Keys, meter: Meter): Promise<Table> {
    const isLocal = !('url' in source)
    try {
      const opener = new Opener(source, meter)
      const { data, decryption } = await openWithKeys((given) => opener.open(given), keys)
      return new Table(data, opener, isLocal, decryption)
    } catch (error) {
      throw classify(error, { isLocal, isOpening: true })
    }
  }

  private constructor(
    readonly data: Data,
    private readonly opener: Opener,
    private readonly isLocal: boolean,
    private readonly decryption: Decryption | undefined,
  ) {
    this.schema = describeFields(data.schema, data.metadata)
  }

  async describe(): Promise<TableInfo> {
    const { data, schema } = this
    const common = { schema, createdBy: data.metadata.createdBy, isDecrypted: !!this.decryption }
    if (!('files' in data)) {
      const { byteLength, downloaded } = data.metadata
      return { ...common, numRows: data.numRows, byteLength, downloaded }
    }
    return {
      ...common,
      numRows: this.isLocal ? await data.count() : undefined,
      byteLength: data.files.reduce((sum, { byteLength = 0 }) => sum + byteLength, 0) || undefined,
      files: data.files.map(({ path }) => path),
    }
  }

  select(filter: Filter | undefined): Selection {
    const { data } = this
    const key = writeValue(filter)
    if (this.#current?.key !== key) {
      this.close()
      const selection =
        'files' in data ? new DatasetSelection(data, filter) : new FileSelection(data, filter)
      this.#current = { key, selection }
    }
    return this.#current.selection
  }

  async openMember(index: number): Promise<Member> {
    const { data, opener } = this
    if (!('files' in data)) return { file: data, name: opener.name, openAlone: async () => data }
    if (this.#member?.index === index) return this.#member.member
    const member = await opener.openMember(data.files[index] as DatasetFile, this.decryption)
    this.#member = { index, member }
    return member
  }

  close(): void {
    this.#current?.selection.close()
  }

  classify(error: unknown): Problem {
    return classify(error, { isLocal: this.isLocal, isOpening: false })
  }
}
