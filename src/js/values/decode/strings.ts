import { ParquetError } from '../../base/error.js'
import { decodeUtf8 } from '../utf8.js'
import type { Vector } from '../vectors.js'
import { COST } from './budget.js'
import type { Context, Reader } from './decoder.js'

/** A call of the decoder costs more than a short string does, so neighbours share one. */
const BLOCK_STRINGS = 32
/** A substring keeps its whole block alive. */
const BLOCK_BYTES = 2048

/** Decodes each string once, and only when it or a neighbour is first asked for. */
export function readStrings(
  { length, offsets, data }: Vector,
  { budget, replacesInvalidUtf8 }: Context,
): Reader<string> {
  const strings = new Array<string | undefined>(length)
  const isBlockTried = new Uint8Array(Math.ceil(length / BLOCK_STRINGS))

  const decodeRange = (first: number, end: number, replaces = false): string | undefined =>
    decodeUtf8(data.subarray(offsets[first], offsets[end]), replaces)

  const decodeAsciiBlock = (block: number): void => {
    const first = block * BLOCK_STRINGS
    const end = Math.min(first + BLOCK_STRINGS, length)
    const base = offsets[first] as number
    const size = (offsets[end] as number) - base
    const text = size <= BLOCK_BYTES ? decodeRange(first, end) : undefined
    if (text?.length !== size) return
    budget.spend(size + COST.string * (end - first))
    for (let at = first; at < end; at++) {
      strings[at] = text.slice((offsets[at] as number) - base, (offsets[at + 1] as number) - base)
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
    const block = Math.floor(index / BLOCK_STRINGS)
    if (!isBlockTried[block]) decodeAsciiBlock(block)
    isBlockTried[block] = 1
    strings[index] ??= decodeOne(index)
    return strings[index]
  }

  return (index) => strings[index] ?? decode(index)
}
