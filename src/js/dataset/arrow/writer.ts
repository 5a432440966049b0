// Gives vectors to a sink as IPC messages.

import { ParquetError } from '../../base/error.js'
import type { DataType } from '../../base/types.js'
import type { WasmOutputField } from '../../engine/bindings.js'
import { type Body, writeBatch } from '../../file/parts/batch-message.js'
import { listLeaves } from '../../file/parts/dictionaries.js'
import type { ProgressMeter } from '../../file/scan/progress.js'
import type { Sink } from '../../file/scan/sink.js'
import type { Vector } from '../../values/vectors.js'
import { hasOffsets } from './build.js'
import { entryType } from './numbers.js'

type Shape = { dataType: DataType; children: Shape[] }

const NO_BYTES = new Uint8Array()
const GROUPS = ['list', 'map', 'fixedSizeList', 'struct']

export class BatchWriter {
  readonly #fields: WasmOutputField[]
  readonly #sink: Sink
  readonly #meter: ProgressMeter
  readonly #mostBytes: number
  /** Both by the index of the dictionary. */
  readonly #entryTypes: DataType[]
  readonly #sent: Vector[] = []

  constructor(fields: WasmOutputField[], sink: Sink, meter: ProgressMeter, mostBytes: number) {
    this.#fields = fields
    this.#sink = sink
    this.#meter = meter
    this.#mostBytes = mostBytes
    this.#entryTypes = listDictionaries(fields).map(({ dataType }) => entryType(dataType))
  }

  /** Sends those of a batch's dictionaries that the sink does not have. */
  dictionaries(vectors: Vector[]): void {
    if (this.#entryTypes.length === 0) return
    const all = listLeaves(vectors).flatMap(({ dictionary }) => dictionary ?? [])
    for (const [index, entries] of all.entries()) {
      if (entries === this.#sent[index]) continue
      this.#sent[index] = entries
      const shape = { dataType: this.#entryTypes[index] as DataType, children: [] }
      this.#sink.dictionary?.(writeBatch(entries.length, flatten([shape], [entries]), index), index)
    }
  }

  batch(vectors: Vector[], rows: number): void {
    const body = flatten(this.#fields, vectors)
    const bytes = measure(body)
    if (bytes > this.#mostBytes) {
      throw new ParquetError(
        'LIMIT',
        `A batch has ${bytes} bytes, and the limit is ${this.#mostBytes}. Lower batchSize, or raise limits.outputBytes.`,
      )
    }
    this.#meter.rows += rows
    this.#sink.batch?.(writeBatch(rows, body), rows, this.#meter.fractionDone())
  }
}

export function listDictionaries<Field extends Shape & { children: Field[] }>(
  fields: Field[],
): Field[] {
  return listLeaves(fields).filter(({ dataType }) => dataType.dictionary)
}

/** The inverse of `viewVectors`. */
export function flatten(
  fields: Shape[],
  vectors: Vector[],
  body: Body = { nodes: [], buffers: [] },
): Body {
  for (const [at, { dataType, children }] of fields.entries()) {
    const vector = vectors[at] as Vector
    const { buffer, byteOffset, byteLength } = vector.offsets
    body.nodes.push(vector.length, vector.nullCount)
    if (dataType.kind === 'null') continue
    body.buffers.push(vector.validity ?? NO_BYTES)
    if (hasOffsets(dataType)) body.buffers.push(new Uint8Array(buffer, byteOffset, byteLength))
    if (!GROUPS.includes(dataType.kind)) body.buffers.push(vector.data)
    flatten(children, vector.children, body)
  }
  return body
}

export function measure({ buffers }: Body): number {
  return buffers.reduce((sum, { length }) => sum + length, 0)
}
