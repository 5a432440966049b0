// What the believed statistics of a column's chunks say of the whole column.

import type { ColumnChunk, Literal, SchemaField } from '../../base/types.js'
import { formatBytes, formatDouble, formatSingle } from '../../values/format.js'
import { asText } from '../../values/format-time.js'
import { parseDecimal } from '../../values/parse.js'
import { NANOSECONDS } from '../../values/units.js'
import { formatCount } from '../terminal/amounts.js'

const SIDES = ['min', 'max'] as const

/** A figure is known only if every chunk that could change it has it. */
class ColumnStatistics {
  readonly #field: SchemaField
  readonly #isRepeated: boolean
  /** NaN is unknown. Inside a list, writers disagree on whether an empty one counts. */
  #nulls: number
  /** Null is unknown. */
  readonly #bounds: { min?: Literal | null; max?: Literal | null } = {}

  constructor(field: SchemaField, isRepeated: boolean) {
    this.#field = field
    this.#nulls = isRepeated ? Number.NaN : 0
    this.#isRepeated = isRepeated
  }

  add({ statistics = {} }: ColumnChunk, numRows: number): void {
    if (numRows === 0) return
    this.#nulls += statistics.nullCount ?? Number.NaN
    for (const side of SIDES) {
      const [old, bound] = [this.#bounds[side], statistics[side]]
      const isAllNull = !this.#isRepeated && statistics.nullCount === numRows
      if (old === null || (bound === undefined && isAllNull)) continue
      if (
        old === undefined ||
        bound === undefined ||
        this.#isBelow(bound, old) === (side === 'min')
      )
        this.#bounds[side] = bound ?? null
    }
  }

  /** The nulls, the lower bound and the upper one. */
  cells(): string[] {
    const nulls = Number.isNaN(this.#nulls) ? '' : formatCount(this.#nulls)
    return [nulls, ...SIDES.map((side) => this.#format(this.#bounds[side]))]
  }

  #isBelow(left: Literal, right: Literal): boolean {
    const type = this.#field.dataType
    if (type.kind !== 'decimal' && (typeof left === 'string' || left instanceof Uint8Array))
      return Buffer.compare(Buffer.from(left as string), Buffer.from(right as string)) < 0
    const rank = (bound: Literal) => {
      // A column's decimals all have the same scale.
      if (typeof bound === 'string') return parseDecimal(bound)?.[0] ?? 0n
      if (bound instanceof Date) return BigInt(bound.getTime()) * NANOSECONDS.ms
      return 'unit' in type ? BigInt(bound as bigint) * NANOSECONDS[type.unit] : bound
    }
    return rank(left) < rank(right)
  }

  #format(bound: Literal | null | undefined): string {
    const type = this.#field.dataType
    if (bound == null) return ''
    if (bound instanceof Uint8Array) return formatBytes(bound)
    if (type.kind === 'float')
      return (type.bitWidth === 64 ? formatDouble : formatSingle)(bound as number)
    if (!('unit' in type)) return String(bound) || '""'
    const isDate = bound instanceof Date
    return String(isDate ? asText(+bound, { ...type, unit: 'ms' }) : asText(bound as bigint, type))
  }
}

/** One for each leaf, in the order of a row group's chunks. */
export function startStatistics(fields: SchemaField[], isRepeated = false): ColumnStatistics[] {
  return fields.flatMap((field) =>
    field.physicalType === undefined
      ? startStatistics(field.children, isRepeated || field.dataType.kind !== 'struct')
      : new ColumnStatistics(field, isRepeated),
  )
}
