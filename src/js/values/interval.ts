// Parquet's INTERVAL as an ISO 8601 duration. Its 12 bytes count months, days and milliseconds:
// https://github.com/apache/parquet-format/blob/master/LogicalTypes.md#interval

/** Of the 12 bytes from `start`: 14 months, 3 days and 4,500 ms are `P1Y2M3DT4.5S`. */
export function formatInterval(bytes: Uint8Array, start: number): string {
  const view = new DataView(bytes.buffer, bytes.byteOffset + start, 12)
  const [months = 0, days = 0, ms = 0] = [0, 4, 8].map((at) => view.getUint32(at, true))
  const part = (count: number, unit: string): string => (count >= 1 ? Math.floor(count) + unit : '')
  const date = part(months / 12, 'Y') + part(months % 12, 'M') + part(days, 'D')
  const seconds = ms % 60_000 || (!date && !ms) ? `${(ms % 60_000) / 1000}S` : ''
  const time = part(ms / 3_600_000, 'H') + part((ms % 3_600_000) / 60_000, 'M') + seconds
  return `P${date}${time && `T${time}`}`
}

const DURATION =
  /^P(?=.)(?:(\d+)Y)?(?:(\d+)M)?(?:(\d+)D)?(?:T(?=.)(?:(\d+)H)?(?:(\d+)M)?(?:(\d+(?:\.\d{1,3})?)S)?)?$/

export function parseInterval(text: string): Uint8Array | undefined {
  const match = DURATION.exec(text)
  if (!match) return undefined
  const sum = (first: number, ...weights: number[]): number =>
    weights.reduce((total, weight, at) => total + weight * Number(match[first + at] ?? 0), 0)
  const counts = [sum(1, 12, 1), sum(3, 1), Math.round(sum(4, 3_600_000, 60_000, 1000))]
  return Math.max(...counts) < 2 ** 32 ? new Uint8Array(Uint32Array.from(counts).buffer) : undefined
}
