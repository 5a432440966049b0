export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(high, value))
}

/** To a multiple of `step`, also below zero. */
export function roundDown(value: bigint, step: bigint): bigint {
  const rest = value % step
  return value - (rest < 0n ? rest + step : rest)
}

/** The index of the first item that passes a test which all later items pass too. */
export function findFirst(length: number, passes: (index: number) => boolean): number {
  let [low, high] = [0, length]
  while (low < high) {
    const middle = (low + high) >>> 1
    if (passes(middle)) high = middle
    else low = middle + 1
  }
  return low
}
