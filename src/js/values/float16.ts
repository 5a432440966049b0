// https://en.wikipedia.org/wiki/Half-precision_floating-point_format

export function widenHalf(bits: number): number {
  const sign = bits >> 15 ? -1 : 1
  const exponent = (bits >> 10) & 31
  const fraction = bits & 1023
  if (exponent === 31) return fraction ? Number.NaN : sign * Number.POSITIVE_INFINITY
  return (sign * (exponent ? (1024 + fraction) * (1 << (exponent - 1)) : fraction)) / 2 ** 24
}

/** To the nearest float16, ties to even. `Math.f16round` is too new. */
export function roundToHalf(value: number): number {
  if (Math.abs(value) >= 65_520) return value * Number.POSITIVE_INFINITY
  const spacing = 2 ** (Math.max(-14, Math.floor(Math.log2(Math.abs(value)))) - 10)
  // Adding a number whose own last bit has that weight makes the hardware round.
  const large = 1.5 * 2 ** 52 * spacing
  return value + large - large
}
