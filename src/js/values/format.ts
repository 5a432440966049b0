// Numbers and bytes as text. parse.ts reads them back.

import { decodeUtf8 } from './utf8.js'

/** Each is exact as a double. */
const POWERS_OF_TEN = /* @__PURE__ */ Array.from({ length: 23 }, (_, power) => Number(`1e${power}`))
/** By the number of hundredths, without trailing zeros. */
const HUNDREDTHS = /* @__PURE__ */ Array.from({ length: 100 }, (_, count) =>
  String(count / 100).slice(1),
)

/** Prices and the like spare the engine its slow search for the shortest digits. Others give -1. */
export function countHundredths(value: number): number {
  const hundredths = (value * 100 + 0.5) | 0
  return value < 1e7 && 1 / value > 0 && hundredths / 100 === value ? hundredths : -1
}

export function formatDouble(value: number): string {
  const hundredths = countHundredths(value)
  if (hundredths >= 0) return `${(hundredths / 100) | 0}${HUNDREDTHS[hundredths % 100]}`
  // "-0" would be read back as the integer 0.
  return value === 0 && 1 / value < 0 ? '-0.0' : String(value)
}

/** As few digits as give the same 32 bits back: 0.1, not 0.10000000149011612. */
export function formatSingle(value: number): string {
  if (value === 0 || !Number.isFinite(value)) return formatDouble(value)
  const wholeDigits = Math.floor(Math.log10(Math.abs(value))) + 1
  // Starting at 6 loses no shorter form, since trailing zeros are not printed.
  for (let digits = 6; digits <= 9; digits++) {
    const scale = POWERS_OF_TEN[digits - wholeDigits]
    const rounded = scale ? Math.round(value * scale) / scale : Number(value.toPrecision(digits))
    if (Math.fround(rounded) === value) return String(rounded)
  }
  return String(value)
}

export function formatDecimal(unscaled: bigint, scale: number): string {
  if (scale === 0) return String(unscaled)
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0')
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`
}

const hexDigit = (nibble: number): number => nibble + (nibble < 10 ? 48 : 87)

/** `0x` and two digits for each byte. */
export function formatBytes(bytes: Uint8Array): string {
  const codes = new Uint8Array(2 * bytes.length)
  for (let at = 0; at < bytes.length; at++) {
    codes[2 * at] = hexDigit((bytes[at] as number) >> 4)
    codes[2 * at + 1] = hexDigit((bytes[at] as number) & 15)
  }
  return `0x${decodeUtf8(codes)}`
}

/** Made into a string at once, because `+=` would leave a rope of twenty pieces in every row. */
const uuidCodes = /* @__PURE__ */ Array.from({ length: 36 }, () => '-'.charCodeAt(0))
const UUID_PLACES = [0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34]

/** Of the 16 bytes from `start`. */
export function formatUuid(bytes: Uint8Array, start = 0): string {
  for (let at = 0; at < 16; at++) {
    const place = UUID_PLACES[at] as number
    uuidCodes[place] = hexDigit((bytes[start + at] as number) >> 4)
    uuidCodes[place + 1] = hexDigit((bytes[start + at] as number) & 15)
  }
  return String.fromCharCode(...uuidCodes)
}
