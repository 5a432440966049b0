import { raceAbort } from '../base/abort.js'
import { type Input, type Range, type ReadContext, readCounted, type Traffic } from './input.js'
import { Limiter } from './limiter.js'

/** The bytes of one request. */
export interface Block extends Range {
  bytes?: Uint8Array
  failure?: { error: unknown }
  /** Settles once there are bytes or a failure, and never rejects. */
  arrival?: Promise<void>
  /** How many times it has been acquired and not released. */
  users: number
  readonly lru: Lru
  cancel?(): void
}

/** Blocks that no read holds, least recently used first. */
interface Lru {
  capacity: number
  readonly blocks: Set<Block>
  bytes: number
}

const INDEX_BYTES = 8 * 2 ** 20
const DATA_BYTES = 16 * 2 ** 20

/**
 * The ranges of a slow source that are on their way, in use or kept. All reads of a file share it,
 * so no range is fetched twice at once, and a request is cancelled when its last user leaves.
 */
export class RangeCache {
  readonly #input: Input
  /** In file order, and never overlapping. */
  readonly #blocks: Block[] = []
  /** Separate from the data, so that a long scan does not evict the indexes. */
  readonly #indexes: Lru = { capacity: INDEX_BYTES, blocks: new Set(), bytes: 0 }
  readonly #data: Lru = { capacity: DATA_BYTES, blocks: new Set(), bytes: 0 }
  readonly #limiter: Limiter

  constructor(input: Input) {
    this.#input = input
    this.#limiter = input.limiter ?? new Limiter(Number.POSITIVE_INFINITY)
  }

  /** Keeps the end of the file, where page indexes often lie. */
  keepTail(start: number, bytes: Uint8Array): void {
    const block = { start, end: start + bytes.length, bytes, users: 1, lru: this.#indexes }
    this.#blocks.push(block)
    this.release([block])
  }

  /** Fetches the parts of a range that are missing. Call `acquire` next, before any await. */
  request(range: Range, isIndex: boolean, traffic: Traffic): void {
    const lru = isIndex ? this.#indexes : this.#data
    for (let { start } = range, at = this.#find(start); start < range.end; at++) {
      let block = this.#blocks[at]
      if (!block || block.start > start) {
        block = { start, end: Math.min(range.end, block?.start ?? range.end), users: 0, lru }
        this.#blocks.splice(at, 0, block)
        block.arrival = this.#fetch(block, traffic)
      }
      start = block.end
    }
  }

  /** The blocks of a requested range, which stay until they are released. */
  acquire({ start, end }: Range): Block[] {
    const blocks: Block[] = []
    for (
      let at = this.#find(start), block = this.#blocks[at];
      block && block.start < end;
      block = this.#blocks[++at]
    ) {
      if (block.users++ === 0 && block.lru.blocks.delete(block)) block.lru.bytes -= weigh(block)
      blocks.push(block)
    }
    return blocks
  }

  release(blocks: Block[]): void {
    for (const block of blocks) {
      if (--block.users > 0) continue
      if (!block.bytes) {
        block.cancel?.()
        this.#remove(block)
        continue
      }
      const { lru } = block
      lru.blocks.add(block)
      lru.bytes += weigh(block)
      this.#evict(lru)
    }
  }

  /** The size of the blocks that no read holds. */
  keptBytes(): number {
    return this.#indexes.bytes + this.#data.bytes
  }

  /** Keeps this many more bytes of data, or fewer. */
  grow(bytes: number): void {
    this.#data.capacity += bytes
    this.#evict(this.#data)
  }

  /** Fills `target` with the bytes from `start` on. */
  async readInto(
    target: Uint8Array,
    start: number,
    { signal, traffic, isIndex = false }: ReadContext,
  ): Promise<void> {
    const range = { start, end: start + target.length }
    this.request(range, isIndex, traffic)
    const blocks = this.acquire(range)
    try {
      for (const block of blocks) {
        if (block.arrival) await raceAbort(block.arrival, signal)
        if (!block.bytes) throw block.failure?.error
        const from = Math.max(start, block.start)
        target.set(block.bytes.subarray(from - block.start, range.end - block.start), from - start)
      }
    } finally {
      this.release(blocks)
    }
  }

  /** The index of the first block that ends after `position`. */
  #find(position: number): number {
    let [low, high] = [0, this.#blocks.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if ((this.#blocks[middle] as Block).end > position) high = middle
      else low = middle + 1
    }
    return low
  }

  #evict(lru: Lru): void {
    for (const oldest of lru.blocks) {
      if (lru.bytes <= lru.capacity) break
      lru.blocks.delete(oldest)
      lru.bytes -= weigh(oldest)
      this.#remove(oldest)
    }
  }

  #remove(block: Block): void {
    const at = this.#find(block.start)
    if (this.#blocks[at] === block) this.#blocks.splice(at, 1)
  }

  async #fetch(block: Block, traffic: Traffic): Promise<void> {
    const controller = new AbortController()
    const { signal } = controller
    const context = { signal, traffic, isIndex: block.lru === this.#indexes }
    block.cancel = () => controller.abort()
    try {
      // The limiter starts it later, so the user's code never runs in the middle of a scan's step.
      block.bytes = await this.#limiter.run(signal, () => readCounted(this.#input, block, context))
    } catch (error) {
      block.failure = { error }
      this.#remove(block)
    }
  }
}

/** Adds an overhead, so that the number of tiny blocks is bounded too. */
function weigh({ start, end }: Range): number {
  return end - start + 1024
}
