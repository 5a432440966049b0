import type { Work } from '../../base/clock.js'
import { STEPS_PER_PAUSE, sortIndices } from '../work.js'
import { compareKeys, type KeyValue } from './keys.js'
import type { SortKey } from './query.js'
import type { Positions } from './select.js'

/** Rows that may be in a sort's result, as one array for each of their properties. */
export class Candidates {
  keys: KeyValue[][]
  files: number[] = []
  rows: number[] = []
  /** With `take`, their places in it. They settle ties, as files and rows do without. */
  places: number[] = []
  bytes = 0
  readonly #flags: number[]

  constructor(keys: SortKey[]) {
    this.#flags = keys.map(({ flags }) => flags)
    this.keys = keys.map(() => [])
  }

  *#sort(): Work<Uint32Array> {
    const { keys, files, rows, places } = this
    const flags = this.#flags
    const ties = places.length > 0 ? [places] : [files, rows]
    return yield* sortIndices(rows.length, (left, right) => {
      for (let at = 0; at < keys.length; at++) {
        const values = keys[at] as KeyValue[]
        const order = compareKeys(
          values[left] as KeyValue,
          values[right] as KeyValue,
          flags[at] as number,
        )
        if (order !== 0) return order
      }
      for (const numbers of ties) {
        if (numbers[left] !== numbers[right])
          return (numbers[left] as number) - (numbers[right] as number)
      }
      return 0
    })
  }

  /** Sorts them, and keeps the first `count`. */
  *keep(count: number): Work<void> {
    const order = (yield* this.#sort()).subarray(0, count)
    this.bytes *= order.length / (this.rows.length || 1)
    for (const [at, values] of this.keys.entries()) this.keys[at] = yield* pick(values, order, [])
    this.files = yield* pick(this.files, order, [])
    this.rows = yield* pick(this.rows, order, [])
    if (this.places.length > 0) this.places = yield* pick(this.places, order, [])
  }

  /** The first `count`, in order. */
  *finish(count: number): Work<Positions> {
    const order = (yield* this.#sort()).subarray(0, count)
    return {
      files: yield* pick(this.files, order, new Uint32Array(order.length)),
      rows: yield* pick(this.rows, order, new Float64Array(order.length)),
    }
  }
}

function* pick<Item, Picked extends Record<number, Item>>(
  items: Item[],
  order: Uint32Array,
  picked: Picked,
): Work<Picked> {
  const target: Record<number, Item> = picked
  for (let at = 0; at < order.length; at++) {
    target[at] = items[order[at] as number] as Item
    if (at % STEPS_PER_PAUSE === 0) yield
  }
  return picked
}
