import { raceAbort } from '../base/abort.js'
import { type Caller, type Input, type Range, readCounted, type Traffic } from './input.js'

/** The bytes of one request. */
export interface Block extends Range {
  bytes?: Uint8Array
  failure?: { error: unknown }
  /** Settles once there are bytes or a failure, and never rejects. */
  arrival?: Promise<void>
  users: number
  readonly shelf: Shelf
  cancel?(): void
}

/** The blocks of one kind that nobody uses, oldest first. */
interface Shelf {
  readonly capacity: number
  readonly blocks: Set<Block>
  bytes: number
}

const INDEX_BYTES = 8 * 2 ** 20
const DATA_BYTES = 16 * 2 ** 20
const DEFAULT_CONCURRENCY = 32

/**
 * The ranges of a slow source that are on their way, in use or kept. All reads of a file share it,
 * so no range is fetched twice at once, and a request is cancelled when its last user leaves.
 */
export class RangeCache {
  readonly #input: Input
  /** In file order, and never overlapping. */
  readonly #blocks: Block[] = []
  /** Apart, so that a long scan does not push the indexes out. */
  readonly #indexes: Shelf = { capacity: INDEX_BYTES, blocks: new Set(), bytes: 0 }
  readonly #data: Shelf = { capacity: DATA_BYTES, blocks: new Set(), bytes: 0 }
  readonly #queued = new Set<() => void>()
  #freeSlots: number

  constructor(input: Input, concurrency = DEFAULT_CONCURRENCY) {
    this.#input = input
    this.#freeSlots = concurrency
  }

  /** Keeps the end of the file, where page indexes often lie. */
  keepTail(start: number, bytes: Uint8Array): void {
    const block = { start, end: start + bytes.length, bytes, users: 1, shelf: this.#indexes }
    this.#blocks.push(block)
    this.release([block])
  }

  /** Requests the parts of a range that are missing. Follow it by `acquire` for all of it that is needed. */
  request(range: Range, isIndex: boolean, traffic: Traffic): void {
    const shelf = isIndex ? this.#indexes : this.#data
    for (let { start } = range, at = this.#find(start); start < range.end; at++) {
      let block = this.#blocks[at]
      if (!block || block.start > start) {
        block = { start, end: Math.min(range.end, block?.start ?? range.end), users: 0, shelf }
        this.#blocks.splice(at, 0, block)
        this.#fetch(block, traffic)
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
      if (block.users++ === 0 && block.shelf.blocks.delete(block)) block.shelf.bytes -= weigh(block)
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
      const { shelf } = block
      shelf.blocks.add(block)
      shelf.bytes += weigh(block)
      for (const oldest of shelf.blocks) {
        if (shelf.bytes <= shelf.capacity) break
        shelf.blocks.delete(oldest)
        shelf.bytes -= weigh(oldest)
        this.#remove(oldest)
      }
    }
  }

  /** Fills `target` with the bytes from `start` on. */
  async readInto(
    target: Uint8Array,
    start: number,
    { signal, traffic, isIndex = false }: Caller,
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

  /** The place of the first block that ends after `position`. */
  #find(position: number): number {
    let [low, high] = [0, this.#blocks.length]
    while (low < high) {
      const middle = (low + high) >>> 1
      if ((this.#blocks[middle] as Block).end > position) high = middle
      else low = middle + 1
    }
    return low
  }

  #remove(block: Block): void {
    const at = this.#find(block.start)
    if (this.#blocks[at] === block) this.#blocks.splice(at, 1)
  }

  #fetch(block: Block, traffic: Traffic): void {
    const controller = new AbortController()
    block.arrival = new Promise((arrive) => {
      let hasSlot = false
      // A ByteSource cannot be aborted, and must not keep its slot by never answering.
      const finish = (): void => {
        this.#queued.delete(start)
        if (hasSlot) this.#freeSlots++
        hasSlot = false
        arrive()
        queueMicrotask(() => this.#startQueued())
      }
      const start = async (): Promise<void> => {
        hasSlot = true
        try {
          block.bytes = await readCounted(this.#input, block, {
            signal: controller.signal,
            traffic,
            isIndex: block.shelf === this.#indexes,
          })
        } catch (error) {
          block.failure = { error }
          this.#remove(block)
        }
        finish()
      }
      block.cancel = () => {
        controller.abort()
        finish()
      }
      this.#queued.add(start)
    })
    // Not at once: a source is the user's code, and must not run in the middle of a step.
    queueMicrotask(() => this.#startQueued())
  }

  #startQueued(): void {
    for (const start of this.#queued) {
      if (this.#freeSlots === 0) return
      this.#freeSlots--
      this.#queued.delete(start)
      start()
    }
  }
}

/** A block costs something even when it is tiny. */
function weigh({ start, end }: Range): number {
  return end - start + 1024
}
