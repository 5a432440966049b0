import { ParquetError } from '../base/error.js'
import type { Budget } from './budget.js'
import type { Reader } from './decoder.js'
import type { Vector } from './ipc/vectors.js'

/** A call of the decoder costs more than a short string does, so neighbours share one. */
const BLOCK_STRINGS = 32
/** A substring keeps its whole block alive. */
const BLOCK_BYTES = 2048

const utf8 = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true })

/** `undefined` if the bytes are not UTF-8. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return utf8.decode(bytes)
  } catch (error) {
    if ((error as Error).name === 'TypeError') return undefined
    throw new ParquetError('LIMIT', 'A string is longer than JavaScript allows.', { cause: error })
  }
}

/** Decodes each string once, and only when it or a neighbour is first asked for. */
export function readStrings({ length, offsets, data }: Vector, budget: Budget): Reader<string> {
  const strings = new Array<string | undefined>(length)
  const isBlockTried = new Uint8Array(Math.ceil(length / BLOCK_STRINGS))

  const decodeRange = (first: number, end: number): string | undefined => {
    const bytes = data.subarray(offsets[first], offsets[end])
    return decodeUtf8(bytes)
  }

  const decodeAsciiBlock = (block: number): void => {
    const first = block * BLOCK_STRINGS
    const end = Math.min(first + BLOCK_STRINGS, length)
    const base = offsets[first] as number
    const size = (offsets[end] as number) - base
    const text = size <= BLOCK_BYTES ? decodeRange(first, end) : undefined
    if (text?.length !== size) return
    budget.spend(size)
    for (let at = first; at < end; at++) {
      strings[at] = text.slice((offsets[at] as number) - base, (offsets[at + 1] as number) - base)
    }
  }

  const decodeOne = (index: number): string => {
    const text = decodeRange(index, index + 1)
    if (text === undefined) {
      throw new ParquetError('OUT_OF_RANGE', 'A value is not UTF-8. Leave out binaryAsString.')
    }
    budget.spend(text.length)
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

const HEX = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'))
/** Joined at once, because `+=` would leave a rope of twenty pieces in every row. */
const uuidParts = Array<string>(20).fill('-')
const UUID_PLACES = [0, 1, 2, 3, 5, 6, 8, 9, 11, 12, 14, 15, 16, 17, 18, 19]

export function formatUuid(bytes: Uint8Array, start: number): string {
  for (let at = 0; at < 16; at++) {
    uuidParts[UUID_PLACES[at] as number] = HEX[bytes[start + at] as number] as string
  }
  return uuidParts.join('')
}
