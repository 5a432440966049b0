// https://www.rfc-editor.org/rfc/rfc4180, with line feeds. Each column has a writer of its own that
// goes from a batch's buffers to bytes, and makes strings only for the values that need them.

import type { ColumnBatch } from '../../rows/scan.js'
import type { Reader } from '../../values/decode/decoder.js'
import type { OutputField } from '../../values/fields.js'
import { ASCII_ROOM, asciiWriter } from '../../values/format-ascii.js'
import { cellWriter, isNested } from '../../values/format-cell.js'
import { isSet, type Vector, viewAs } from '../../values/vectors.js'
import { OutputBuffer } from '../output/buffer.js'
import { escapeControls } from '../terminal/escape.js'
import { type FormulaGuard, mayStartFormula } from './formula-guard.js'

/** Adds the field of a slot that is not null. */
type FieldWriter = (index: number) => void

/** The empty string is quoted to tell it from null. A reader drops a bare byte order mark. */
const NEEDS_QUOTES = /^$|^\ufeff|[",\r\n]/
const CHUNK_BYTES = 2 ** 20
const [COMMA, QUOTE, LINE_FEED, RETURN] = [44, 34, 10, 13]

/** A chunk is valid until the next one is asked for. */
export async function* csv(
  columns: OutputField[],
  batches: AsyncIterable<ColumnBatch>,
  guard: FormulaGuard | undefined,
  isTerminal: boolean,
): AsyncGenerator<Uint8Array> {
  const out = new OutputBuffer()
  const toField = (text: string): string => {
    const guarded = guard ? guard.apply(text) : text
    const shown = isTerminal ? escapeControls(guarded) : guarded
    return NEEDS_QUOTES.test(shown) ? `"${shown.replaceAll('"', '""')}"` : shown
  }

  const columnWriter = (column: OutputField): ((vector: Vector, read: Reader) => FieldWriter) => {
    const write = cellWriter(column)
    const isString = column.dataType.kind === 'utf8'
    const isFreeText = isNested(column) || (isString && column.storedType.kind !== 'decimal')
    const format = isFreeText ? (value: unknown) => toField(write(value)) : write
    const isStored = (data: Uint8Array, start: number, end: number): boolean =>
      isString && (!isFreeText || (!isTerminal && isPlain(data, start, end)))
    const bindAscii = asciiWriter(column.dataType)
    // Of a dictionary's entries: the field and whether it is guarded, or null if it is as stored.
    let fields: ([string, number] | null | undefined)[] = []
    let formatted: Vector | undefined

    return (vector, read) => {
      const { offsets, data } = vector.dictionary ?? vector
      if (vector.dictionary) {
        if (formatted !== vector.dictionary) fields = new Array(vector.dictionary.length)
        formatted = vector.dictionary
        const indices = viewAs(Int32Array, vector.data)
        return (index) => {
          const entry = indices[index] as number
          const start = offsets[entry] as number
          const end = offsets[entry + 1] as number
          let field = fields[entry]
          if (field === undefined) {
            const before = guard?.values ?? 0
            field = isStored(data, start, end)
              ? null
              : [format(read(index)), (guard?.values ?? 0) - before]
            fields[entry] = field
          } else if (field && guard) guard.values += field[1]
          if (field) out.addText(field[0])
          else out.addBytes(data, start, end)
        }
      }
      if (isString) {
        return (index) => {
          const start = offsets[index] as number
          const end = offsets[index + 1] as number
          if (isStored(data, start, end)) out.addBytes(data, start, end)
          else out.addText(format(read(index)))
        }
      }
      const writeAscii = bindAscii?.(data)
      return (index) => {
        out.reserve(ASCII_ROOM)
        const end = writeAscii?.(index, out.view, out.length)
        if (end) out.length = end
        else {
          const value = read(index)
          // A Variant can hold a null of its own.
          if (value !== null) out.addText(format(value))
        }
      }
    }
  }

  out.addText(`${columns.map(({ name }) => toField(name)).join(',')}\n`)
  guard?.endNames()
  const binders = columns.map(columnWriter)
  for await (const batch of batches) {
    if (batch.length === 0) continue
    const writers = binders.map((bind, at) =>
      bind(batch.vectors[at] as Vector, batch.readers[at] as Reader),
    )
    for (let index = 0; index < batch.length; ) {
      index = writeLines(batch, index, writers, out)
      yield out.take()
    }
  }
  if (out.length > 0) yield out.take()
}

/** Until the chunk is full. Returns the index of the next row. */
function writeLines(
  { length, vectors, budget }: ColumnBatch,
  first: number,
  writers: FieldWriter[],
  out: OutputBuffer,
): number {
  let index = first
  do {
    budget.spent = 0
    for (let at = 0; at < writers.length; at++) {
      if (at > 0) out.addByte(COMMA)
      const { validity } = vectors[at] as Vector
      if (!validity || isSet(validity, index)) (writers[at] as FieldWriter)(index)
    }
    out.addByte(LINE_FEED)
  } while (++index < length && out.length < CHUNK_BYTES)
  return index
}

/** Whether a string surely needs neither quotes nor the guard. */
function isPlain(data: Uint8Array, start: number, end: number): boolean {
  if (start === end || mayStartFormula(data[start] as number)) return false
  for (let at = start; at < end; at++) {
    const byte = data[at] as number
    if (
      byte <= COMMA &&
      (byte === COMMA || byte === QUOTE || byte === LINE_FEED || byte === RETURN)
    )
      return false
  }
  return true
}
