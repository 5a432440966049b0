// Bins that are 1, 2 or 5 times a power of ten wide.
import { roundToHalf } from '../../../../src/js/values/float16'
import type { Count } from '../../../../src/js/values/units'
import { roundDown } from '../../model/arithmetic'
import { formatFloat } from '../../values/format'
import type { Step } from './histogram'

/** For each width of float: how to round to it, and the steps and values that it can hold. */
const FLOATS = {
  16: { round: roundToHalf, digits: 2, leastPower: -6, largest: 65_504 },
  32: { round: Math.fround, digits: 6, leastPower: -44, largest: 2 ** 128 - 2 ** 104 },
  64: { round: Number, digits: 14, leastPower: -307, largest: Number.MAX_VALUE },
}
/** Up to these, a power of ten is exact as a double. */
const EXACT_POWER = 22

export function* listMultiples(firstPower = 0): Generator<[factor: number, power: number]> {
  for (let power = firstPower; ; power++) for (const factor of [1, 2, 5]) yield [factor, power]
}

/** For integers, and decimals without their scale. */
export function* listIntegerSteps(format: (value: bigint) => string): Generator<Step> {
  for (const [factor, power] of listMultiples()) {
    const exact = BigInt(factor) * 10n ** BigInt(power)
    const width = Number(exact)
    yield {
      width,
      isBase: factor === 1,
      isNamed: width === 1,
      floor: (value) =>
        typeof value === 'bigint' ? roundDown(value, exact) : Math.floor(value / width) * width,
      next: (start) => (typeof start === 'bigint' ? start + exact : start + width),
      format: (edge) => format(BigInt(edge)),
    }
  }
}

/** An edge is rounded to the column's width, as a filter's literal is: a Float32 0.9 is below 0.9. */
export function* listFloatSteps(bitWidth: 16 | 32 | 64, magnitude: number): Generator<Step> {
  const { round, digits, leastPower, largest } = FLOATS[bitWidth]
  const finest = Math.max(leastPower, Math.ceil(Math.log10(magnitude)) - digits)
  for (const [factor, power] of listMultiples(finest)) {
    const width = Number(`${factor}e${power}`)
    const scale = Number(`1e${Math.abs(power)}`)
    const multiply = (whole: number): number => {
      if (Math.abs(power) > EXACT_POWER) return Number(`${whole}e${power}`)
      return power < 0 ? whole / scale : whole * scale
    }
    const edge = (bin: number): number => Math.max(-largest, round(multiply(bin * factor)))
    const findBin = (value: Count): number => {
      const nearest = Math.round(Number(value) / width)
      return value >= edge(nearest) ? nearest : nearest - 1
    }
    yield {
      width,
      isBase: factor === 1,
      // A value too large for this step stays as it is, until a wider one takes over.
      floor: (value) =>
        Math.abs(Number(value)) > width * 10 ** digits ? value : edge(findBin(value)),
      next: (start) => edge(findBin(start) + 1),
      format: (value) => formatFloat(Number(value) + 0, bitWidth),
    }
  }
}
