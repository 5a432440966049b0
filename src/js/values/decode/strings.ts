import { ParquetError } from '../../base/error.js'
import { decodeUtf8 } from '../utf8.js'
import type { Vector } from '../vectors.js'
import { COST } from './budget.js'
import type { Context, Reader } from './decoder.js'

/**
 * A call of the decoder costs more than a short string does, so neighbours share one. A substring
 * keeps its whole block alive, so the blocks of rows, which are dropped one by one, are small.
 */
const ROW_BLOCK = { strings: 32, bytes: 2048 }
const COLUMN_BLOCK = { strings: 512, bytes: 65_536 }

let scratch: Uint8Array | undefined

/** Decodes each string once, and only when it or a neighbour is first asked for. */
export function readStrings(
  vector: Vector,
  { budget, replacesInvalidUtf8, isByColumn }: Context,
): Reader<string> {
  const { length, offsets, data } = vector
  const most = isByColumn ? COLUMN_BLOCK : ROW_BLOCK
  // Long strings come in blocks that are half full on average.
  const fitting = Math.ceil((length * most.bytes) / (2 * data.length + 1))
  const perBlock = isByColumn ? Math.max(1, Math.min(most.strings, fitting)) : most.strings
  const strings = new Array<string | undefined>(length)
  const isBlockTried = new Uint8Array(Math.ceil(length / perBlock))
  let isAscii = true

  const decodeRange = (first: number, end: number, replaces = false): string | undefined =>
    decodeUtf8(data.subarray(offsets[first], offsets[end]), replaces)

  const decodeBlock = (block: number): void => {
    const first = block * perBlock
    const end = Math.min(first + perBlock, length)
    const base = offsets[first] as number
    const size = (offsets[end] as number) - base
    if (size > most.bytes) return
    const text = isAscii ? decodeRange(first, end) : undefined
    if (text?.length === size) {
      budget.spend(size + COST.string * (end - first))
      for (let at = first; at < end; at++) {
        strings[at] = text.slice((offsets[at] as number) - base, (offsets[at + 1] as number) - base)
      }
    } else if (isByColumn) {
      isAscii = false
      const parts = decodeSeparated(vector, first, end)
      if (!parts) return
      budget.spend(2 * size + COST.string * parts.length)
      for (let at = first; at < end; at++) strings[at] = parts[at - first]
    }
  }

  const decodeOne = (index: number): string => {
    const text = decodeRange(index, index + 1, replacesInvalidUtf8)
    if (text === undefined) {
      throw new ParquetError(
        'OUT_OF_RANGE',
        "A value is not UTF-8. Leave out binaryAsString, or read with invalidUtf8: 'replace'.",
      )
    }
    const isNarrow = text.length === (offsets[index + 1] as number) - (offsets[index] as number)
    budget.spend(COST.string + (isNarrow ? 1 : 2) * text.length)
    return text
  }

  const decode = (index: number): string => {
    const block = Math.floor(index / perBlock)
    if (!isBlockTried[block]) decodeBlock(block)
    isBlockTried[block] = 1
    strings[index] ??= decodeOne(index)
    return strings[index]
  }

  return (index) => strings[index] ?? decode(index)
}

/**
 * Outside ASCII, offsets in bytes do not tell where the strings end in the text, so a zero byte is
 * put between them. `undefined` if a string has one of its own, or is not UTF-8.
 */
function decodeSeparated(
  { offsets, data }: Vector,
  first: number,
  end: number,
): string[] | undefined {
  const count = end - first
  const base = offsets[first] as number
  scratch ??= new Uint8Array(COLUMN_BLOCK.bytes + COLUMN_BLOCK.strings)
  // Each string then moves towards the front, by less than the one before it.
  scratch.set(data.subarray(base, offsets[end]), count)
  let stop = 0
  for (let at = 0; at < count; at++) {
    const start = stop
    stop = (offsets[first + at + 1] as number) - base
    scratch.copyWithin(start + at, start + count, stop + count)
    scratch[stop + at] = 0
  }
  const parts = decodeUtf8(scratch.subarray(0, stop + count - 1))?.split('\0')
  return parts?.length === count ? parts : undefined
}
