import { splitMessage, type Table } from './flatbuffer.js'
import type { ArrowField } from './schema.js'

/** The buffers of one field in one batch, as views of its message. */
export interface Vector {
  length: number
  /** Absent if no slot is null. */
  validity: Uint8Array | undefined
  offsets: Int32Array
  /** The values, or the indices into `dictionary`. */
  data: Uint8Array
  children: Vector[]
  /** The same object for as long as batches share the dictionary. */
  dictionary: Vector | undefined
}

export interface RecordBatch {
  length: number
  vectors: Vector[]
}

interface Dictionary {
  batch: Table
  body: Uint8Array
  entries?: Vector
}

const BATCH = { length: 0, nodes: 1, buffers: 2 }
const DICTIONARY = { id: 0, data: 1 }
const NO_BYTES = new Uint8Array()
const NO_OFFSETS = new Int32Array()

/** Parses what `batches()` yields, and each shared dictionary only once. */
export class BatchParser {
  readonly #fields: ArrowField[]
  readonly #byId = new Map<number, Dictionary>()
  #previous: Uint8Array[] = []

  constructor(fields: ArrowField[]) {
    this.#fields = fields
  }

  parse(messages: Uint8Array[]): RecordBatch {
    const dictionaries = messages.slice(1, -1)
    for (const [index, message] of dictionaries.entries()) {
      if (message === this.#previous[index]) continue
      const { header, body } = splitMessage(message)
      const batch = header.table(DICTIONARY.data) as Table
      this.#byId.set(header.int(DICTIONARY.id), { batch, body })
    }
    this.#previous = dictionaries
    const { header, body } = splitMessage(messages.at(-1) as Uint8Array)
    return { length: header.int(BATCH.length), vectors: this.#layOut(this.#fields, header, body) }
  }

  #layOut(fields: ArrowField[], batch: Table, body: Uint8Array): Vector[] {
    const nextCount = batch.longs(BATCH.nodes)
    const nextBound = batch.longs(BATCH.buffers)
    const nextBuffer = (): Uint8Array => {
      const start = nextBound()
      return body.subarray(start, start + nextBound())
    }
    const nextVector = (field: ArrowField): Vector => {
      const { kind } = field.type
      const length = nextCount()
      const hasNulls = nextCount() > 0
      const dictionary = this.#entriesOf(field)
      const bits = kind === 'null' ? undefined : nextBuffer()
      const hasOffsets = !dictionary && ['utf8', 'binary', 'list', 'map'].includes(kind)
      const hasData = !['null', 'list', 'map', 'fixedList', 'struct'].includes(kind)
      return {
        length,
        validity: hasNulls ? bits : undefined,
        offsets: hasOffsets ? viewAs(Int32Array, nextBuffer()) : NO_OFFSETS,
        data: hasData ? nextBuffer() : NO_BYTES,
        children: field.children.map(nextVector),
        dictionary,
      }
    }
    return fields.map(nextVector)
  }

  #entriesOf(field: ArrowField): Vector | undefined {
    if (field.dictionaryId === undefined) return undefined
    const dictionary = this.#byId.get(field.dictionaryId) as Dictionary
    const plain = { ...field, dictionaryId: undefined }
    dictionary.entries ??= this.#layOut([plain], dictionary.batch, dictionary.body)[0] as Vector
    return dictionary.entries
  }
}

export function viewAs<View>(
  Type: {
    new (buffer: ArrayBufferLike, byteOffset: number, length: number): View
    BYTES_PER_ELEMENT: number
  },
  bytes: Uint8Array,
): View {
  return new Type(bytes.buffer, bytes.byteOffset, Math.floor(bytes.length / Type.BYTES_PER_ELEMENT))
}

export function isSet(bits: Uint8Array, index: number): boolean {
  return (((bits[index >>> 3] as number) >> (index & 7)) & 1) === 1
}

export function isValid({ validity }: Vector, index: number): boolean {
  return !validity || isSet(validity, index)
}
