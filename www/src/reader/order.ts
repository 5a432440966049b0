import type { ParquetFile, ReadOptions } from 'marquetry'
import { readColumns } from 'marquetry/rows'

/** The first pages need only the best rows, which statistics often find without reading the rest. */
const FIRST_ROWS = 4096
/** Most files are then sorted whole. In a larger one, memory follows the depth of the page. */
const DEEP_ROWS = 2 ** 24

/** The numbers of a read's rows, in its order. Each page is a `take` of some, and sorts nothing. */
export class Order {
  readonly #stop = new AbortController()
  #known: { limit: number; rows: Promise<Float64Array> } | undefined

  constructor(
    private readonly file: ParquetFile,
    private readonly options: Pick<ReadOptions, 'filter' | 'orderBy'>,
  ) {}

  /** The sort outlives the page that asked for it, which may scroll away. */
  async take(offset: number, limit: number): Promise<Float64Array> {
    const end = offset + limit
    if (!this.#known || this.#known.limit < end) {
      const wanted = end <= FIRST_ROWS ? FIRST_ROWS : Math.max(DEEP_ROWS, 2 * end)
      this.#known = { limit: wanted, rows: this.#read(wanted) }
    }
    const known = this.#known
    try {
      return (await known.rows).subarray(offset, end)
    } catch (error) {
      if (this.#known === known) this.#known = undefined
      throw error
    }
  }

  close(): void {
    this.#stop.abort()
  }

  async #read(limit: number): Promise<Float64Array> {
    // It must not be the name of a column.
    const rowNumber = crypto.getRandomValues(new Uint32Array(4)).join()
    const { columns } = await readColumns(this.file, {
      ...this.options,
      columns: [],
      rowNumber,
      int64: 'float64',
      limit,
      signal: this.#stop.signal,
    })
    return columns[rowNumber] as Float64Array
  }
}
