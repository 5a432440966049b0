import { formatDecimal } from '../../../../src/js/values/format'
import type { Count } from '../../../../src/js/values/units'
import { clamp } from '../../model/arithmetic'

export interface Mean {
  add(value: Count): void
  format(count: number, min: Count, max: Count): string
}

const LEAST_DIGITS = 6
/** A power of two, so that it changes no digit. It keeps the sum of the largest doubles finite. */
const SHRINK = 2 ** -48

/** From the exact sum, with every whole digit and at least two more places than the column has. */
export function meanOfIntegers(scale: number): Mean {
  let sum = 0n
  return {
    add(value) {
      sum += BigInt(value)
    },
    format(count) {
      const size = sum < 0n ? -sum : sum
      const places = Math.max(2, LEAST_DIGITS - String(size).length + String(count).length)
      const rounded = ((2n * size * 10n ** BigInt(places)) / BigInt(count) + 1n) / 2n
      return formatDecimal(sum < 0n ? -rounded : rounded, scale + places).replace(/\.?0+$/, '')
    },
  }
}

/** With enough digits to place it between the least and the greatest value. */
export function meanOfFloats(bitWidth: number): Mean {
  let [sum, lost] = [0, 0]
  return {
    // https://en.wikipedia.org/wiki/Kahan_summation_algorithm#Further_enhancements
    add(value) {
      const term = Number(value) * SHRINK
      const next = sum + term
      lost += Math.abs(sum) >= Math.abs(term) ? sum - next + term : term - next + sum
      sum = next
    },
    format(count, min, max) {
      const mean = (sum + lost) / count / SHRINK
      const whole = Math.floor(Math.log10(Math.abs(mean))) + 1
      const spread = Math.floor(Math.log10(Number(max) - Number(min))) + 1
      const wanted = Math.max(whole + 2, whole - spread + LEAST_DIGITS) || 0
      // Further digits of a narrow float's fraction are those of its rounding.
      const most = bitWidth === 64 ? 15 : clamp(whole, 7, 15)
      return String(Number(mean.toPrecision(clamp(wanted, LEAST_DIGITS, most))))
    },
  }
}
