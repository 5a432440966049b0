export type Fact = [label: string, text: string]

const WHOLE = new Intl.NumberFormat('en')
const SHORT = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 })

export const formatCount = (count: number): string => WHOLE.format(count)

export function plural(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`
}

export function formatSize(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes * 1.0005)) / 3))
  return `${SHORT.format(bytes / 1000 ** power)} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`
}

export function formatDuration(milliseconds: number): string {
  if (milliseconds < 1000) return `${Math.ceil(milliseconds)} ms`
  return `${SHORT.format(milliseconds / 1000)} s`
}

/** Only none is 0%, and only all is 100%. */
export function formatShare(part: number, whole: number): string {
  const percent = whole ? (100 * part) / whole : 0
  if (percent > 0 && percent < 0.1) return '<0.1%'
  if (percent > 99.9 && percent < 100) return '>99.9%'
  return `${Number(percent.toFixed(1))}%`
}
