import { ParquetError } from '../../base/error.js'
import { decodeUtf8 } from '../utf8.js'
import type { Vector } from '../vectors.js'
import { COST } from './budget.js'
import type { Context, Reader } from './decoder.js'

/** A call of the decoder costs more than a short string does, so neighbours share one. */
const BLOCK_STRINGS = { row: 32, column: 512 }
/** A substring keeps its whole block alive, which matters if only some rows are kept. */
const BLOCK_BYTES = { row: 2048, column: 65_536 }

/** Decodes each string once, and only when it or a neighbour is first asked for. */
export function readStrings(
  { length, offsets, data }: Vector,
  { budget, replacesInvalidUtf8, isByColumn }: Context,
): Reader<string> {
  const use = isByColumn ? 'column' : 'row'
  const perBlock = BLOCK_STRINGS[use]
  const strings = new Array<string | undefined>(length)
  const isBlockTried = new Uint8Array(Math.ceil(length / perBlock))

  const decodeRange = (first: number, end: number, replaces = false): string | undefined =>
    decodeUtf8(data.subarray(offsets[first], offsets[end]), replaces)

  const decodeBlock = (block: number): void => {
    const first = block * perBlock
    const end = Math.min(first + perBlock, length)
    const base = offsets[first] as number
    const size = (offsets[end] as number) - base
    const text = size <= BLOCK_BYTES[use] ? decodeRange(first, end) : undefined
    const isAscii = text?.length === size
    // One wide character doubles the size of its whole block.
    if (text === undefined || !(isAscii || isByColumn)) return
    budget.spend((isAscii ? 1 : 2) * text.length + COST.string * (end - first))
    for (let at = first, position = 0; at < end; at++) {
      const start = offsets[at] as number
      const stop = offsets[at + 1] as number
      // Binary values can be UTF-8 together and not apart.
      if (stop < base + size && (data[stop] as number) >> 6 === 2) return
      const units = isAscii ? stop - start : countUtf16(data, start, stop)
      strings[at] = text.slice(position, position + units)
      position += units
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
    const isAscii = text.length === (offsets[index + 1] as number) - (offsets[index] as number)
    budget.spend(COST.string + (isAscii ? 1 : 2) * text.length)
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

/** The UTF-16 code units in valid UTF-8: one for each leading byte, and two if it leads three more. */
function countUtf16(bytes: Uint8Array, start: number, end: number): number {
  let units = 0
  // Two bits for each value of a byte's upper half.
  for (let at = start; at < end; at++)
    units += (0x95_00_55_55 >>> (((bytes[at] as number) >> 4) << 1)) & 3
  return units
}
