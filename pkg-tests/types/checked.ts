// What the types must allow, and what they must refuse.
import type { Filter } from 'marquetry'
import { iterateColumns, iterateRows, readColumns, readRows } from 'marquetry/rows'

interface Trip {
  zone: string
  fare: number
}

export const fares: number[] = (await readRows<Trip>('a')).map(({ fare }) => fare)
for await (const trip of iterateRows<Trip>('a', { values: 'json', int64: 'string' })) {
  // @ts-expect-error
  trip.tip
}
const { columns } = await readColumns<{ fare: Float64Array }>('a', { list: 'typed' })
columns.fare.subarray(1)
for await (const batch of iterateColumns('a')) batch.columns.zone?.length.toFixed(batch.numRows)

// @ts-expect-error
await readRows('a', { timestamp: 'text' })

export const right: Filter[] = [
  { name: { $regex: /a/, $startsWith: 'a' } },
  { tags: { $any: 'red' }, scores: { $any: { $gt: 5 } } },
  { items: { $any: { sku: 'a1', price: { $gt: 5 } } } },
]

export const wrong: Filter[] = [
  // @ts-expect-error
  { scores: { $any: { $gtt: 5 } } },
  // @ts-expect-error
  { fare: { $gtt: 5 } },
  // @ts-expect-error
  { fare: { $gt: 5, $ltt: 9 } },
  // @ts-expect-error
  { fare: { $not: { $gtt: 5 } } },
  // @ts-expect-error
  { $or: [{ $not: { fare: { $gtt: 5 } } }] },
  // @ts-expect-error
  { zone: { $inn: ['a'] } },
  // @ts-expect-error
  { zone: { $in: 'a' } },
]
