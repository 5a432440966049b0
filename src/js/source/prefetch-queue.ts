import type { Block, RangeCache } from './cache.js'
import type { Range, Traffic } from './input.js'
import { LARGEST_REQUEST, planRequests } from './ranges.js'

/**
 * Who reads some bytes. `sequence` never falls, and at one sequence a column reads forwards. So
 * the pieces that a reader has passed over can be released.
 */
export interface Consumer {
  sequence: number
  column: number
}

/** Bytes that will be needed, for about these rows. */
export interface Hint extends Consumer, Range {
  firstRow: number
  endRow: number
}

/** A long range is fetched, and let go of, in pieces of this size. */
const PIECE_BYTES = 2 ** 20
/** A chunk's size is only a claim where the file's is unknown. Needs fetch what is left over. */
const MOST_PIECES = 16_384
/** What a piece costs to keep, counted among its bytes so that many tiny ones are bounded too. */
const PIECE_OVERHEAD = 256
/** What a read that may stop early fetches at first, and so the size of its pieces. */
const FIRST_BYTES = 128 * 1024

interface Piece extends Range {
  row: number
  state: 'waiting' | 'ahead' | 'reading' | 'released'
  blocks: Block[]
}

/** The bytes that one stage of a scan has hinted at, fetched in their order of use. */
export class PrefetchQueue {
  readonly #cache: RangeCache
  readonly #traffic: Traffic
  readonly #budget: number
  readonly #options: { isIndex?: boolean; mayStopEarly?: boolean }
  /** By rising sequence, then by column, then in file order. */
  readonly #pieces = new Map<number, Map<number, Piece[]>>()
  /** In the order of use. */
  readonly #waiting = new Set<Piece>()
  /** Of the pieces in each state. */
  readonly #bytes = { waiting: 0, ahead: 0, reading: 0, released: 0 }

  /** `budget` is for the bytes that have been requested and not yet looked at. */
  constructor(
    cache: RangeCache,
    traffic: Traffic,
    budget: number,
    options: { isIndex?: boolean; mayStopEarly?: boolean } = {},
  ) {
    this.#cache = cache
    this.#traffic = traffic
    this.#budget = budget
    this.#options = options
  }

  /** Whether further hints could be fetched. */
  hasRoom(): boolean {
    return this.#bytes.waiting + this.#bytes.ahead < this.#budget
  }

  /** Takes the hints for some rows, column by column. The columns are read side by side. */
  add(hints: Hint[]): void {
    const added: Piece[] = []
    const mergedBytes = this.#options.mayStopEarly ? FIRST_BYTES : PIECE_BYTES
    let previous: Piece[] | undefined
    for (const hint of hints) {
      const pieces = this.#piecesOf(hint)
      const last = pieces === previous ? added.at(-1) : undefined
      previous = pieces
      if (last?.end === hint.start && hint.end - last.start <= mergedBytes) {
        last.end = hint.end
        continue
      }
      const rowsPerByte = (hint.endRow - hint.firstRow) / (hint.end - hint.start)
      const end = Math.min(hint.end, hint.start + MOST_PIECES * PIECE_BYTES)
      for (let { start } = hint; start < end; start += PIECE_BYTES) {
        const row = hint.firstRow + (start - hint.start) * rowsPerByte
        const piece = createPiece(start, Math.min(end, start + PIECE_BYTES), row)
        pieces.push(piece)
        added.push(piece)
      }
    }
    for (const piece of added.sort((a, b) => a.row - b.row)) {
      this.#waiting.add(piece)
      this.#bytes.waiting += weigh(piece)
    }
  }

  /** Waits until half the allowance is free, so that neighbours go out together and are merged. */
  pump(): void {
    if (this.#waiting.size > 0 && this.#bytes.ahead <= this.#allowance() / 2) this.#request([])
  }

  /** Some of the range from its start on, or a promise after which to ask again, unless it rejects. */
  take(consumer: Consumer, range: Range): Uint8Array | Promise<void> {
    this.releaseBefore(consumer.sequence)
    const pieces = this.#findPieces(consumer, range)
    const unrequested = pieces.filter(({ state }) => state === 'waiting')
    if (unrequested.length > 0) this.#request(unrequested)
    const piece = pieces[0] as Piece
    this.#setState(piece, 'reading')
    const block = piece.blocks.find(({ end }) => end > range.start) as Block
    // Not thrown: the reason of an abort can be anything, and in a step would pass for a trap.
    if (block.failure) return Promise.reject(block.failure.error)
    if (!block.bytes) return block.arrival as Promise<void>
    const end = Math.min(range.end, piece.end, block.end)
    if (end === piece.end) this.#setState(piece, 'released')
    return block.bytes.subarray(range.start - block.start, end - block.start)
  }

  releaseBefore(sequence: number): void {
    for (const [earlier, columns] of this.#pieces) {
      if (earlier >= sequence) return
      for (const pieces of columns.values())
        for (const piece of pieces) this.#setState(piece, 'released')
      this.#pieces.delete(earlier)
    }
  }

  /** If the read may stop early, no more is ahead than has been read, so at most half is wasted. */
  #allowance(): number {
    if (!this.#options.mayStopEarly) return this.#budget
    return Math.min(this.#budget, Math.max(FIRST_BYTES, this.#bytes.released))
  }

  #piecesOf({ sequence, column }: Consumer): Piece[] {
    const columns = this.#pieces.get(sequence) ?? new Map<number, Piece[]>()
    const pieces = columns.get(column) ?? []
    this.#pieces.set(sequence, columns.set(column, pieces))
    return pieces
  }

  /** The pieces that a range starts with. If its start was not hinted at, it makes one. */
  #findPieces(consumer: Consumer, { start, end }: Range): Piece[] {
    const pieces = this.#piecesOf(consumer)
    while (pieces[0] && (pieces[0].end <= start || pieces[0].state === 'released'))
      this.#setState(pieces.shift() as Piece, 'released')
    const reach = Math.min(end, start + LARGEST_REQUEST)
    const next = pieces[0]?.start ?? end
    if (next > start) {
      pieces.unshift(createPiece(start, Math.min(reach, next), 0))
      this.#bytes.waiting += weigh(pieces[0] as Piece)
    }
    const count = pieces.findIndex((piece) => piece.start >= reach)
    return pieces.slice(0, count < 0 ? undefined : count)
  }

  /** Requests these pieces, and as many waiting ones as the allowance has room for. */
  #request(pieces: Piece[]): void {
    for (const piece of pieces) this.#setState(piece, 'ahead')
    for (const piece of this.#waiting) {
      // Pieces that start at one row are needed at once, so only the budget keeps some back.
      const most = piece.row === pieces.at(-1)?.row ? this.#budget : this.#allowance()
      if (this.#bytes.ahead >= most) break
      this.#setState(piece, 'ahead')
      pieces.push(piece)
    }
    // The parts of a merged range that are already here are held too, or they could be evicted.
    const held = planRequests(pieces).flatMap((range) => {
      this.#cache.request(range, this.#options.isIndex ?? false, this.#traffic)
      return this.#cache.acquire(range)
    })
    for (const piece of pieces) piece.blocks = this.#cache.acquire(piece)
    this.#cache.release(held)
  }

  #setState(piece: Piece, state: Piece['state']): void {
    this.#waiting.delete(piece)
    this.#bytes[piece.state] -= weigh(piece)
    this.#bytes[state] += weigh(piece)
    piece.state = state
    if (state === 'released') this.#cache.release(piece.blocks.splice(0))
  }
}

function createPiece(start: number, end: number, row: number): Piece {
  return { start, end, row, state: 'waiting', blocks: [] }
}

function weigh({ start, end }: Range): number {
  return end - start + PIECE_OVERHEAD
}
