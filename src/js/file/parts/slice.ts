// Shares out a read's offset and limit among its parts, so that each scan gives exactly its rows
// and no batch has to be cut. Parts with a filter are counted first, several at a time. If they
// have 40, 70, 0 and 90 matches, `offset: 50, limit: 100` scans the second with
// `offset: 10, limit: 60` and the fourth with `offset: 0, limit: 40`.

import { onAbort } from '../../base/abort.js'
import {
  type Failure,
  type Part,
  type PartScan,
  type Slice,
  type SlicedPart,
  startPartScan,
} from './part.js'

interface Count {
  rows: number
  failure?: Failure
}

interface SliceContext {
  /** The most parts that are counted at once. */
  concurrency: number
  signal: AbortSignal
  progress(): void
}

export async function* sliceParts(
  parts: AsyncIterator<Part>,
  { offset, limit }: Slice,
  { concurrency, signal, progress }: SliceContext,
): AsyncGenerator<SlicedPart, void> {
  const counting = new AbortController()
  onAbort(signal, () => counting.abort())
  const count = (part: Part): Promise<Count> | Count =>
    part.count && (offset > 0 || Number.isFinite(limit))
      ? countRows(part.count(offset + limit), counting.signal, progress)
      : { rows: part.rows }

  const ahead: { part: Part; count: Promise<Count> | Count }[] = []
  let rowsAhead = 0
  let rowsBehind = 0
  /** Of the list itself. It waits for the parts before it. */
  let failure: Failure
  const mayCountMore = (): boolean =>
    ahead[0]?.count instanceof Promise &&
    ahead.reduce((sum, { part }) => sum + (part.weight ?? 1), 0) < concurrency &&
    // Beyond the rows that are surely needed, count ahead at most half as many as have been passed,
    // so that an early stop wastes little.
    (rowsAhead < offset + limit || 2 * rowsAhead <= rowsBehind)
  while (limit > 0 && !signal.aborted) {
    try {
      while (!failure && (ahead.length === 0 || mayCountMore())) {
        const { done, value: part } = await parts.next()
        if (done || signal.aborted) break
        ahead.push({ part, count: count(part) })
        rowsAhead += part.rows
      }
    } catch (error) {
      failure = { error }
    }
    const next = ahead.shift()
    if (!next && failure) throw failure.error
    if (!next) return
    const { part } = next
    const { weight = 1 } = part
    rowsAhead -= part.rows
    rowsBehind += part.rows
    let counted = await next.count
    // It was counted with a larger limit, and so may have failed at a row that is not needed.
    if (counted.failure && !signal.aborted) counted = await count(part)
    if (counted.failure) {
      counting.abort()
      // For the rows before the failure.
      yield { scan: part.scan({ offset, limit }), weight }
      throw counted.failure.error
    }
    const skipped = Math.min(offset, counted.rows)
    const taken = Math.min(limit, counted.rows - skipped)
    const isUnsliced = offset === 0 && !Number.isFinite(limit)
    offset -= skipped
    limit -= taken
    if (limit === 0) counting.abort()
    if (taken === 0) continue
    yield { scan: part.scan({ offset: skipped, limit: isUnsliced ? limit : taken }), weight }
  }
}

/** Never rejects, since a count that is not needed is never awaited. */
function countRows(scan: PartScan, signal: AbortSignal, progress: () => void): Promise<Count> {
  return new Promise((resolve) => {
    let rows = 0
    const unsubscribe = onAbort(signal, () => running?.cancel())
    const running = startPartScan(scan, Number.POSITIVE_INFINITY, {
      output(output) {
        if (output.type === 'batch') rows += output.rows
      },
      progress,
      end(failure) {
        unsubscribe()
        resolve({ rows, failure })
      },
    })
  })
}
