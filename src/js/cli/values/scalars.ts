/** Each is exact as a double. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`))

/** By the number of hundredths, without trailing zeros. */
const HUNDREDTHS = Array.from({ length: 100 }, (_, count) => String(count / 100).slice(1))

export function formatDouble(value: number): string {
  // Prices and the like spare the engine its slow search for the shortest digits.
  if (value > 0 && value < 1e7) {
    const hundredths = Math.round(value * 100) | 0
    if (hundredths / 100 === value)
      return `${(hundredths / 100) | 0}${HUNDREDTHS[hundredths % 100]}`
  }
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

export function formatBytes({ buffer, byteOffset, length }: Uint8Array): string {
  return `0x${Buffer.from(buffer, byteOffset, length).toString('hex')}`
}
