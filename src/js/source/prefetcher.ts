import type { Block, RangeCache } from './cache.js'
import type { Range, Traffic } from './input.js'
import { mergeRanges } from './ranges.js'

/**
 * Who reads some bytes. A stage never returns to an earlier epoch, and within one a column reads
 * forwards, which is how pieces that were passed over get released.
 */
export interface Lane {
  stage: number
  epoch: number
  column: number
}

/** Its lane has no column, and reads in any order. A wave of it is small, and needed at once. */
const PRUNING_STAGE = 0
/**
 * Reading a gap of the first size costs less than another request. The larger ones are read only
 * while the requests are so many that they would take several round trips.
 */
const SMALL_GAPS = [2 * 1024, 16 * 1024, 128 * 1024]
const FEW_REQUESTS = 32
/** A gap that is this share of the bytes around it is always read. */
const GAP_SHARE = 0.02
const LARGEST_REQUEST = 4 * 2 ** 20

interface Piece extends Range {
  state: 'waiting' | 'ahead' | 'reading' | 'released'
  blocks: Block[]
}

/** Fetches the bytes that one read hints at, as far ahead as a budget allows. */
export class Prefetcher {
  readonly #stages: StageQueue[]

  /** `budget` is for each stage's bytes that have been requested and not yet looked at. */
  constructor(cache: RangeCache, traffic: Traffic, budget: number) {
    this.#stages = [0, 1, 2].map((stage) => {
      const isPruning = stage === PRUNING_STAGE
      return new StageQueue(
        cache,
        traffic,
        isPruning,
        isPruning ? Number.POSITIVE_INFINITY : budget,
      )
    })
  }

  hint(lane: Lane, range: Range): void {
    this.#stages[lane.stage]?.add(lane, range)
  }

  /** Starts what the budgets have room for. */
  pump(): void {
    for (const stage of this.#stages) stage.pump()
  }

  /** Some of the range from its start on, or a promise after which to ask again, unless it rejects. */
  take(lane: Lane, range: Range): Uint8Array | Promise<void> {
    return (this.#stages[lane.stage] as StageQueue).take(lane, range)
  }

  close(): void {
    for (const stage of this.#stages) stage.releaseBefore(Number.POSITIVE_INFINITY)
  }
}

class StageQueue {
  readonly #cache: RangeCache
  readonly #traffic: Traffic
  readonly #isPruning: boolean
  readonly #budget: number
  /** By rising epoch, then by column, then in file order. */
  readonly #pieces = new Map<number, Map<number, Piece[]>>()
  /** In the order of use. */
  readonly #waiting = new Set<Piece>()
  #aheadBytes = 0

  constructor(cache: RangeCache, traffic: Traffic, isPruning: boolean, budget: number) {
    this.#cache = cache
    this.#traffic = traffic
    this.#isPruning = isPruning
    this.#budget = budget
  }

  add(lane: Lane, { start, end }: Range): void {
    const piece: Piece = { start, end, state: 'waiting', blocks: [] }
    this.#piecesOf(lane).push(piece)
    this.#waiting.add(piece)
  }

  /** Waits until half the budget is free, so that neighbours go out together and can be merged. */
  pump(): void {
    if (this.#waiting.size > 0 && this.#aheadBytes <= this.#budget / 2)
      this.#start([], this.#budget)
  }

  take(lane: Lane, range: Range): Uint8Array | Promise<void> {
    this.releaseBefore(lane.epoch)
    const piece = this.#findPiece(lane, range)
    // The order of use was misjudged. Its neighbours in the queue may well be next.
    if (piece.state === 'waiting') this.#start([piece], 1.5 * this.#budget)
    this.#setState(piece, 'reading')
    const block = piece.blocks.find(({ end }) => end > range.start) as Block
    // Not thrown: the reason of an abort can be anything, and in a step would pass for a trap.
    if (block.failure) return Promise.reject(block.failure.error)
    if (!block.bytes) return block.arrival as Promise<void>
    const end = Math.min(range.end, piece.end, block.end)
    if (end === piece.end) this.#setState(piece, 'released')
    return block.bytes.subarray(range.start - block.start, end - block.start)
  }

  releaseBefore(epoch: number): void {
    for (const [earlier, columns] of this.#pieces) {
      if (earlier >= epoch) continue
      for (const pieces of columns.values())
        for (const piece of pieces) this.#setState(piece, 'released')
      this.#pieces.delete(earlier)
    }
  }

  #piecesOf({ epoch, column }: Lane): Piece[] {
    const columns = this.#pieces.get(epoch) ?? new Map<number, Piece[]>()
    const pieces = columns.get(column) ?? []
    this.#pieces.set(epoch, columns.set(column, pieces))
    return pieces
  }

  /** The piece that holds the range's start. If none was hinted at, it makes one. */
  #findPiece(lane: Lane, { start, end }: Range): Piece {
    // Pruning's hinted pieces only keep the cache warm, and its needs get a lane of their own.
    const pieces = this.#piecesOf(this.#isPruning ? { ...lane, column: 0 } : lane)
    const isPassed = (piece: Piece): boolean =>
      piece.end <= start || piece.state === 'released' || (this.#isPruning && piece.start > start)
    while (pieces[0] && isPassed(pieces[0])) this.#setState(pieces.shift() as Piece, 'released')
    const next = pieces[0]
    if (next && next.start <= start) return next
    const piece: Piece = {
      start,
      end: Math.min(end, next?.start ?? end, start + LARGEST_REQUEST),
      state: 'waiting',
      blocks: [],
    }
    pieces.unshift(piece)
    return piece
  }

  /** Requests these pieces, and waiting ones until `most` bytes are ahead. */
  #start(pieces: Piece[], most: number): void {
    for (const piece of pieces) this.#setState(piece, 'ahead')
    for (const piece of this.#waiting) {
      if (this.#aheadBytes >= most) break
      this.#setState(piece, 'ahead')
      pieces.push(piece)
    }
    const ranges = planRequests(pieces)
    // The parts of a merged range that are already here are held too, lest they go meanwhile.
    const held = ranges.flatMap((range) => {
      this.#cache.request(range, this.#isPruning, this.#traffic)
      return this.#cache.acquire(range)
    })
    for (const piece of pieces) piece.blocks = this.#cache.acquire(piece)
    this.#cache.release(held)
  }

  #setState(piece: Piece, state: Piece['state']): void {
    const size = piece.end - piece.start
    if (piece.state === 'waiting') this.#waiting.delete(piece)
    this.#aheadBytes += (state === 'ahead' ? size : 0) - (piece.state === 'ahead' ? size : 0)
    piece.state = state
    if (state === 'released') this.#cache.release(piece.blocks.splice(0))
  }
}

function planRequests(pieces: Range[]): Range[] {
  let requests = pieces
  for (const smallGap of SMALL_GAPS) {
    requests = mergeRanges(requests, (before, next) => {
      const shorter = Math.min(before.end - before.start, next.end - next.start)
      const isNear = next.start - before.end <= Math.max(smallGap, GAP_SHARE * shorter)
      return isNear && next.end - before.start <= LARGEST_REQUEST
    })
    if (requests.length <= FEW_REQUESTS) break
  }
  return requests
}
