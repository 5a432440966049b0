// The text of numbers, dates and timestamps, written as bytes with no string made for each. The
// other format modules define that text: these are short cuts to it for the usual values.

import type { DataType } from '../base/types.js'
import { countHundredths } from './format.js'
import { asText } from './format-time.js'
import { PER_SECOND, SECONDS_PER_DAY, type TemporalType } from './units.js'
import { viewAs } from './vectors.js'

/** Writes a slot's text at `at` and returns its end, or returns 0 to leave the value to `cellWriter`. */
export type AsciiWriter = (index: number, out: DataView, at: number) => number

/** The room that a writer needs. It may write beyond the end that it returns. */
export const ASCII_ROOM = 32

const ZERO = 48
const MINUS = 45
const POINT = 46
/** 0001-01-01 and 9999-12-31, between which every date has the same length. */
const FIRST_DAY = -719_162
const LAST_DAY = 2_932_896
const MOST_KEPT_DAYS = 40_000

/** Made once per column. It makes a writer for each batch's values. */
export function asciiWriter(type: DataType): ((data: Uint8Array) => AsciiWriter) | undefined {
  if (type.kind === 'int' && type.bitWidth >= 32)
    return (data) => integerWriter(viewAs(Int32Array, data), type.bitWidth === 64, type.signed)
  if (type.kind === 'float' && type.bitWidth === 64)
    return (data) => doubleWriter(viewAs(Float64Array, data))
  if (type.kind === 'timestamp') return timestampWriter(type)
  if (type.kind !== 'date' || type.unit !== 'day') return undefined
  const writeDay = dayWriter(type, 1n)
  return (data) => {
    const days = viewAs(Int32Array, data)
    return (index, out, at) => writeDay(days[index] as number, out, at)
  }
}

function integerWriter(words: Int32Array, isWide: boolean, isSigned: boolean): AsciiWriter {
  return (index, out, at) => {
    const low = words[isWide ? 2 * index : index] as number
    if (isWide && words[2 * index + 1] !== low >> 31) return 0
    if (low >= 0) return writeWhole(low, out, at)
    if (!isSigned || low === -(2 ** 31)) return 0
    out.setUint8(at, MINUS)
    return writeWhole(-low, out, at + 1)
  }
}

function doubleWriter(values: Float64Array): AsciiWriter {
  return (index, out, at) => {
    const hundredths = countHundredths(values[index] as number)
    if (hundredths < 0) return 0
    const end = writeWhole((hundredths / 100) | 0, out, at)
    const rest = hundredths % 100
    if (rest === 0) return end
    out.setUint8(end, POINT)
    writePair(rest, out, end + 1)
    return end + (rest % 10 === 0 ? 2 : 3)
  }
}

/** Writes the text of the day's midnight, and then the digits of the clock over its zeros. */
function timestampWriter(type: TemporalType & { kind: 'timestamp' }) {
  const perSecond = PER_SECOND[type.unit]
  const writeDay = dayWriter(type, BigInt(SECONDS_PER_DAY * perSecond))
  return (data: Uint8Array): AsciiWriter => {
    const words = viewAs(Int32Array, data)
    return (index, out, at) => {
      const low = words[2 * index] as number
      const high = words[2 * index + 1] as number
      // The ends of the range may stand for the infinities.
      if (Math.abs(high) >= 2 ** 31 - 1) return 0
      // A double may round the count into the next second. The low word gives the exact remainder.
      const estimate = Math.floor((high * 2 ** 32 + (low >>> 0)) / perSecond)
      const fraction = (low - Math.imul(estimate, perSecond)) | 0
      if (fraction < 0 || fraction >= perSecond) return 0
      const day = Math.floor(estimate / SECONDS_PER_DAY)
      const end = writeDay(day, out, at)
      if (end === 0) return 0
      const second = (estimate - day * SECONDS_PER_DAY) | 0
      writePair((second / 3600) | 0, out, at + 11)
      writePair(((second / 60) | 0) % 60, out, at + 14)
      writePair(second % 60, out, at + 17)
      if (fraction > 0) writeDigits(fraction, out, type.timezone ? end - 1 : end)
      return end
    }
  }
}

/** Formats each day once, and keeps its text as 32-bit words, the first of which is its length. */
function dayWriter(type: TemporalType, perDay: bigint): AsciiWriter {
  const known = new Map<number, number[]>()
  const learn = (day: number): number[] => {
    const text = String(asText(BigInt(day) * perDay, type))
    const words = [text.length]
    for (let at = 0; at < text.length; at++)
      words[1 + (at >> 2)] = (words[1 + (at >> 2)] ?? 0) | (text.charCodeAt(at) << (8 * at))
    if (known.size === MOST_KEPT_DAYS) known.clear()
    known.set(day, words)
    return words
  }
  return (day, out, at) => {
    if (day < FIRST_DAY || day > LAST_DAY) return 0
    const words = known.get(day | 0) ?? learn(day | 0)
    for (let word = 1; word < words.length; word++)
      out.setInt32(at + 4 * word - 4, words[word] as number, true)
    return at + (words[0] as number)
  }
}

/** For 0 to 2^31 - 1. */
function writeWhole(value: number, out: DataView, at: number): number {
  let end = at + 1
  for (let rest = value; rest >= 10; rest = (rest / 10) | 0) end++
  writeDigits(value, out, end)
  return end
}

/** Backwards from `end`. */
function writeDigits(value: number, out: DataView, end: number): void {
  let rest = value
  let at = end
  for (; rest >= 10; rest = (rest / 100) | 0) {
    at -= 2
    writePair(rest % 100, out, at)
  }
  if (rest > 0 || at === end) out.setUint8(at - 1, ZERO + rest)
}

function writePair(value: number, out: DataView, at: number): void {
  const tens = (value / 10) | 0
  out.setUint16(at, ((ZERO + tens) << 8) | (ZERO + value - 10 * tens))
}
