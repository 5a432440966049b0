// Programs that compiled against version 0.1.0, and must go on compiling.
import { type Filter, type Literal, openParquet, type ReadOptions } from 'marquetry'
import { iterateRows, type Row, type RowOptions, readRows } from 'marquetry/rows'

declare const [name, operator, value, bound, record]: [
  string,
  string,
  Literal,
  number | null,
  Record<string, number>,
]

const part: Filter = { $gt: 5 }
const built: Filter = {}
built[name] = { [operator]: value }
built[name] = part
built.$or = [part, { $not: built }]
const inferred = { fare: { $gt: 5 }, zone: 'a' }
const condition: Filter[string] = { $ne: null }

export const filters: Filter[] = [
  record,
  inferred,
  { $not: inferred },
  { $not: record },
  { $price: 5, $not: { $price: { $lt: 9 } } },
  { [name]: value },
  { $not: { [name]: value } },
  { $not: { [name]: value, b: 1 } },
  { $not: { [name]: { [operator]: value }, $or: [part] } },
  { fare: part, tip: condition, total: built.total ?? null },
  { fare: { $gte: bound, $not: { $in: [1, 2n] as const } } },
  { $not: { $not: { a: 1, größe: { $lt: new Date() } }, $and: [{ b: null }] } },
  Object.fromEntries([[name, { $eq: value }]]),
]

const readOptions: ReadOptions = { int64: 'float64' }
const rowOptions: RowOptions = { ...readOptions, timestamp: 'bigint' }
const file = await openParquet(name)
await file.read(rowOptions)

const rows: Awaited<ReturnType<typeof readRows>> = await readRows(file, rowOptions)
const reader: (source: string, options?: RowOptions) => Promise<Row[]> = readRows
const iterator: ReturnType<typeof iterateRows> = iterateRows(name)
for await (const { fare } of iterator) rows.push({ fare, tip: rows[0]?.tip })
export const zones = (await reader(name)).map((row) => row.zone as string)
export const cast = (await readRows(name)) as { zone: string }[]
