import { type Cell, findResult, type Result, type Target } from '../results.js'
import type { Task } from '../task.js'

/** No task of the calling thread can be longer than the gap between two ticks of a timer. */
export function longestPause(task: Task): Task {
  return async (input) => {
    const run = await task(input)
    return async (emit) => {
      let [last, longest] = [performance.now(), 0]
      const tick = (): void => {
        const now = performance.now()
        longest = Math.max(longest, now - last)
        last = now
      }
      const timer = setInterval(tick)
      await run(emit)
      clearInterval(timer)
      tick()
      return longest
    }
  }
}

/** The longest of any round. */
export function worstPause(results: Result[], cell: Cell, of: string, atMost?: number): Target[] {
  const samples = findResult(results, cell)?.samples
  if (!samples?.length) return []
  return [{ label: `Longest pause, ${of}`, ratio: Math.max(...samples), unit: 'ms', atMost }]
}
