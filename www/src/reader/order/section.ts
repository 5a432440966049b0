// Sorting holds all its rows' keys, so a page deep in a large table is found by dividing the table
// at values of the key. For the 50 millionth row by fare:
//
//   a sample of the fares suggests the cuts    … fare < 9.5, fare < 11, fare < 13 …
//   two counts place the row                   48.9 million are below 9.5, and 52.1 million below 11
//   one sort gives its neighbourhood           of the 3.2 million with 9.5 ≤ fare < 11
import type { Filter } from 'marquetry'
import { readColumns } from 'marquetry/rows'
import type { SortKey } from '../../query/query'
import type { Data } from '../opener'
import { type Cut, chooseCuts, sampleKey } from './cuts'

/** The numbers of the rows from one place in the order on. */
export interface SortedRange {
  start: number
  rows: Float64Array
}

interface Context {
  data: Data
  /** The most rows to sort at once. */
  most: number
  signal: AbortSignal
}

/** No column has this name. */
const ROW_NUMBER = crypto.getRandomValues(new Uint32Array(4)).join()

/** The rows that meet some filters, and that lie together in the order. */
export class Section {
  #cuts: (Cut & { end?: number; section?: Section })[] | undefined

  constructor(
    private readonly context: Context,
    private readonly filters: Filter[],
    private readonly keys: SortKey[],
    private size?: number,
  ) {}

  async read(offset: number, limit?: number): Promise<SortedRange> {
    const { data, signal } = this.context
    const { columns } = await readColumns(data, {
      columns: [],
      filter: { $and: this.filters },
      orderBy: this.keys.length ? this.keys : undefined,
      rowNumber: ROW_NUMBER,
      int64: 'float64',
      offset,
      limit,
      signal,
    })
    return { start: offset, rows: columns[ROW_NUMBER] as Float64Array }
  }

  /** The range that holds a place. */
  async find(place: number): Promise<SortedRange> {
    const { data, most, signal } = this.context
    const [key, ...laterKeys] = this.keys
    if (!key) return this.read(place - (place % most), most)
    const numRows = await data.count({ signal })
    if (numRows <= most) return this.read(0)
    this.size ??= await this.#count([])
    if (this.size <= most || place >= this.size) return this.read(0)

    const options = { filter: { $and: this.filters }, signal }
    this.#cuts ??= chooseCuts(await sampleKey(data, numRows, key, options), key, this.size / most)
    const cuts = this.#cuts
    const share = place / this.size
    let at = cuts.findIndex((cut) => cut.share > share)
    while ((await this.#findEnd(at)) <= place) at++
    while ((await this.#findEnd(at - 1)) > place) at--

    const cut = cuts[at] as (typeof cuts)[number]
    const start = await this.#findEnd(at - 1)
    const size = (await this.#findEnd(at)) - start
    // The sample gave no value to cut at.
    if (size === this.size && !cut.isTied) return this.read(0)
    const filters = [...this.filters, ...cut.within]
    cut.section ??= new Section(this.context, filters, cut.isTied ? laterKeys : this.keys, size)
    const inner = await cut.section.find(place - start)
    return { ...inner, start: start + inner.start }
  }

  /** The rows up to a cut. */
  async #findEnd(at: number): Promise<number> {
    const cut = this.#cuts?.[at]
    if (!cut) return 0
    cut.end ??= cut.upTo ? await this.#count([cut.upTo]) : (this.size as number)
    return cut.end
  }

  #count(more: Filter[]): Promise<number> {
    const { data, signal } = this.context
    return data.count({ filter: { $and: [...this.filters, ...more] }, signal })
  }
}
