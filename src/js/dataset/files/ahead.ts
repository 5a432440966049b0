import { isTurnOver, nextTurn } from '../../base/clock.js'

export interface Ahead {
  /** The most items that are started and not yet taken. */
  reach(): number
  /** If so, no more are started ahead than have been taken, so that an early stop wastes at most half. */
  mayStopEarly: boolean
  signal: AbortSignal | undefined
}

/** Gives each item's result in order, and a failure in its turn. */
export async function* mapAhead<Item, Result>(
  items: readonly Item[],
  start: (item: Item) => Promise<Result>,
  { reach, mayStopEarly, signal }: Ahead,
): AsyncGenerator<[Item, Result], void> {
  const started: Promise<Result>[] = []
  for (const [taken, item] of items.entries()) {
    if (isTurnOver()) await nextTurn(signal)
    const count = Math.min(reach(), mayStopEarly ? taken || 1 : items.length, items.length - taken)
    while (started.length < count) {
      const result = start(items[taken + started.length] as Item)
      // Its turn may never come.
      result.catch(() => {})
      started.push(result)
    }
    yield [item, await (started.shift() as Promise<Result>)]
  }
}
