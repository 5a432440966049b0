// Where to divide rows that are too many to sort at once. Ascending, the order is that of the
// library: values, NaN and then null. Descending, it is NaN, values and null.
import type { Filter, Literal, ReadOptions } from 'marquetry'
import { readRows } from 'marquetry/rows'
import type { SortKey } from '../../query/query'
import { writeValue } from '../../query/write-value'
import { ROW_FORMS } from '../../values/format'
import type { Data } from '../opener'

export interface Cut {
  /** Keeps the rows before the cut. The last cut has none, and keeps all. */
  upTo: Filter | undefined
  /** Together they keep the rows between the cut before and this one. */
  within: Filter[]
  /** Whether those all have the same key. */
  isTied: boolean
  /** Of the sample, before the cut. */
  share: number
}

const SAMPLED_ROWS = 8192
/** Its multiples fall into step with no period that the data may have. */
const GOLDEN_RATIO = 0.618_033_988_749_895

/** In order. Each value is a literal for its column. */
export async function sampleKey(
  data: Data,
  numRows: number,
  key: SortKey,
  options: ReadOptions,
): Promise<(Literal | null)[]> {
  const take = Array.from({ length: Math.min(SAMPLED_ROWS, numRows) }, (_, at) =>
    Math.floor(((at * GOLDEN_RATIO) % 1) * numRows),
  )
  const rows = await readRows(data, {
    ...options,
    ...ROW_FORMS,
    timestamp: 'bigint',
    columns: [key.column],
    take: take.sort((a, b) => a - b),
    orderBy: key,
  })
  const findLeaf = (value: unknown): unknown =>
    value instanceof Uint8Array || Object(value) !== value
      ? value
      : findLeaf(Object.values(value as object)[0])
  return rows.map(findLeaf) as (Literal | null)[]
}

/** `excess` is how many times too many the rows are. */
export function chooseCuts(
  sample: (Literal | null)[],
  { column, descending }: SortKey,
  excess: number,
): Cut[] {
  const cuts: Cut[] = []
  const add = (upTo: Filter, isTied: boolean, share: number): void => {
    const before = cuts.at(-1)?.upTo
    cuts.push({ upTo, within: before ? [upTo, { $not: before }] : [upTo], isTied, share })
  }
  // With `$not`, a descending cut keeps NaN too.
  const before = (value: Literal): Filter =>
    descending ? { $not: { [column]: { $lte: value } } } : { [column]: { $lt: value } }
  const through = (value: Literal): Filter =>
    descending ? { $not: { [column]: { $lt: value } } } : { [column]: { $lte: value } }

  const picks = pickValues(sample, 2 * Math.ceil(excess))
  for (const { value, shares } of picks) {
    const isInfinite = value === Number.POSITIVE_INFINITY
    add(before(value), isInfinite && descending === true, shares[0] as number)
    if (isInfinite || shares.length > 1) add(through(value), true, shares.at(-1) as number)
  }
  const isAfterInfinity = !descending && picks.at(-1)?.value === Number.POSITIVE_INFINITY
  const share = sample.filter((value) => value !== null).length / sample.length
  add({ [column]: { $ne: null } }, isAfterInfinity, share)
  return [
    ...cuts,
    { upTo: undefined, within: [{ [column]: { $eq: null } }], isTied: true, share: 1 },
  ]
}

/** The values at even steps through the sample, each with the steps that it covers. */
function pickValues(sample: (Literal | null)[], steps: number) {
  const picks = new Map<string, { value: Literal; shares: number[] }>()
  for (let step = 1; step < steps; step++) {
    const found = sample[Math.floor((step / steps) * sample.length)] ?? null
    // Text whose bytes were replaced has lost its place in the order.
    if (found === null || (typeof found === 'string' && found.includes('\ufffd'))) continue
    // No comparison holds for NaN, but it lies just beyond infinity.
    const value = Number.isNaN(found) ? Number.POSITIVE_INFINITY : found
    const pick = picks.get(writeValue(value)) ?? { value, shares: [] }
    pick.shares.push(step / steps)
    picks.set(writeValue(value), pick)
  }
  return [...picks.values()]
}
