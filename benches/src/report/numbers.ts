import type { Target } from '../results.js'

/** Three significant digits, and all the digits before the point. */
export function formatFigure(value: number): string {
  const digits = value >= 99.95 ? 0 : value >= 9.995 ? 1 : 2
  return value.toLocaleString('en', {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  })
}

export function formatRatio(value: number): string {
  return `${formatFigure(value)}x`
}

export function formatTarget({ ratio, unit }: Target): string {
  return unit ? `${formatFigure(ratio)} ${unit}` : formatRatio(ratio)
}
