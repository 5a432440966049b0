/** With fewer samples, even their extremes do not bound the median at 95%. */
const FEWEST_FOR_RANGE = 6

export function median(samples: number[]): number {
  const sorted = samples.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return ((sorted[Math.floor(middle)] as number) + (sorted[Math.ceil(middle)] as number)) / 2
}

/** A 95% confidence interval for the median, by ranks, so for any distribution. */
function medianRange(samples: number[]): [number, number] | undefined {
  const count = samples.length
  if (count < FEWEST_FOR_RANGE) return undefined
  const sorted = samples.toSorted((a, b) => a - b)
  const rank = Math.max(0, Math.floor((count - 1.96 * Math.sqrt(count)) / 2) - 1)
  return [sorted[rank] as number, sorted[count - 1 - rank] as number]
}

/** The same for the ratio of two medians, whose relative errors are taken as independent. */
export function ratioRange(over: number[], under: number[]): [number, number] | undefined {
  const [top, bottom] = [medianRange(over), medianRange(under)]
  if (!top || !bottom) return undefined
  const [a, b] = [median(over), median(under)]
  const spread = (x: number, y: number) => Math.exp(Math.hypot(Math.log(x), Math.log(y)))
  return [a / b / spread(top[0] / a, bottom[1] / b), (a / b) * spread(top[1] / a, bottom[0] / b)]
}

export function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length)
}
