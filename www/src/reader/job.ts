export interface Job<Progress = never> {
  signal: AbortSignal
  report(progress: Progress): void
}

const TURN_MILLISECONDS = 30
let turnEnds = 0

/** Lets a cancel or the grid's next request in: reads of cached bytes never wait by themselves. */
export async function giveWay(signal: AbortSignal): Promise<void> {
  if (performance.now() > turnEnds) {
    await new Promise((resolve) => setTimeout(resolve))
    turnEnds = performance.now() + TURN_MILLISECONDS
  }
  signal.throwIfAborted()
}
