import { type Problem, toProblem } from '../../model/problem'
import type { Query } from '../../query/query'
import type { Block, Cell } from '../../reader/cells'
import type { Reader } from '../../reader/client'

/** For each column, the longest text that was seen. It outlasts a filter or a sort. */
export interface Widths {
  characters: Map<number, number>
  changes: number
}

const BLOCK_ROWS = 256
const KEPT_BLOCKS = 1500
/** So that a drag of the scroll bar does not start a read at each place that it passes. */
const SETTLE_MILLISECONDS = 40

/** The cells of one query. It loads what is on screen, and cancels what no longer is. */
export class BlockCache {
  readonly #blocks = new Map<string, Block>()
  readonly #loads = new Map<string, AbortController>()

  constructor(
    private readonly reader: Reader,
    private readonly query: Query,
    private readonly widths: Widths,
    private readonly onChange: () => void,
  ) {}

  /** `undefined` while it loads. */
  get(row: number, column: number): Cell | undefined {
    const block = this.#find(row, column)
    return block && row % BLOCK_ROWS < block.cells.length
      ? block.cells[row % BLOCK_ROWS]
      : block?.problem
  }

  /** The problem of a single value is left to its cell. */
  findMissing(
    rows: number[],
    columns: number[],
  ): { isLoading: boolean; problem: Problem | undefined } {
    const lacking = rows.flatMap((row) =>
      columns
        .map((column) => this.#find(row, column))
        .filter((block) => !block || row % BLOCK_ROWS >= block.cells.length),
    )
    return {
      isLoading: lacking.some((block) => !block?.problem),
      problem: lacking.find((block) => block?.problem)?.problem,
    }
  }

  request(firstRow: number, endRow: number, rows: number, columns: number[]): void {
    const needed = new Set<AbortController>()
    for (let index = Math.floor(firstRow / BLOCK_ROWS); index * BLOCK_ROWS < endRow; index++) {
      // A running count can lengthen the last block.
      const limit = Math.min(BLOCK_ROWS, rows - index * BLOCK_ROWS)
      const missing = columns.filter((column) => {
        const key = `${index}:${column}`
        const block = this.#blocks.get(key)
        if (block) this.#keep(key, block)
        const load = this.#loads.get(key)
        if (load) needed.add(load)
        return !load && !block?.problem && (block?.cells.length ?? 0) < limit
      })
      if (!missing.length) continue
      const load = new AbortController()
      needed.add(load)
      void this.#load(index, limit, missing, load)
    }
    for (const [key, load] of this.#loads) {
      if (needed.has(load)) continue
      load.abort()
      this.#loads.delete(key)
    }
  }

  forgetProblems(): void {
    for (const [key, { problem }] of this.#blocks) if (problem) this.#blocks.delete(key)
    this.onChange()
  }

  async #load(index: number, limit: number, columns: number[], load: AbortController) {
    const { signal } = load
    for (const column of columns) this.#loads.set(`${index}:${column}`, load)
    if (index) await new Promise((resolve) => setTimeout(resolve, SETTLE_MILLISECONDS))
    if (signal.aborted) return
    const blocks = await this.reader
      .run('blocks', { query: this.query, offset: index * BLOCK_ROWS, limit, columns }, signal)
      .catch((error) => columns.map((): Block => ({ cells: [], problem: toProblem(error) })))
    if (signal.aborted) return
    for (const [at, column] of columns.entries()) {
      const block = blocks[at] as Block
      if (block.cells.length < limit) {
        block.problem ??= { code: 'CORRUPT', message: 'It has fewer rows than it says.' }
      }
      this.#loads.delete(`${index}:${column}`)
      this.#keep(`${index}:${column}`, block)
      const lengths = block.cells.map((cell) => (typeof cell === 'string' ? cell.length : 0))
      const longest = Math.max(block.problem ? 'unreadable'.length : 'null'.length, ...lengths)
      if (longest > (this.widths.characters.get(column) ?? 0)) {
        this.widths.characters.set(column, longest)
        this.widths.changes++
      }
    }
    this.onChange()
  }

  #find(row: number, column: number): Block | undefined {
    return this.#blocks.get(`${Math.floor(row / BLOCK_ROWS)}:${column}`)
  }

  #keep(key: string, block: Block): void {
    this.#blocks.delete(key)
    this.#blocks.set(key, block)
    if (this.#blocks.size > KEPT_BLOCKS) this.#blocks.delete(this.#blocks.keys().next().value ?? '')
  }
}
