import { inspect } from 'node:util'

const WIDEST_CELL = 40

/**
 * Text from a file must not move the cursor, change colours or reorder a line.
 * @param {string} text
 */
export function escapeControls(text) {
  return text.replace(
    /[\p{Control}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  )
}

/**
 * @param {unknown} value
 * @param {string} type The column's Arrow type.
 */
export function formatCell(value, type) {
  if (value instanceof Date && !Number.isNaN(value.getTime())) {
    const text = value.toISOString()
    return type.startsWith('date') ? text.slice(0, text.indexOf('T')) : text
  }
  if (value instanceof Uint8Array)
    return `0x${Buffer.from(value.subarray(0, WIDEST_CELL)).toString('hex')}`
  return typeof value === 'object' ? inspect(value, { breakLength: Infinity }) : String(value)
}

/**
 * Aligned columns under a ruled header, safe to print.
 * @param {string[]} header
 * @param {string[][]} rows
 */
export function formatTable(header, rows) {
  const lines = [header, ...rows].map((cells) => cells.map(fitCell))
  const widths = header.map((_, column) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[column]?.length ?? 0), 0),
  )
  const rule = widths.map((width) => '-'.repeat(width))
  return lines
    .toSpliced(1, 0, rule)
    .map((cells) => cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)))
    .map((cells) => cells.join('  ').trimEnd())
    .join('\n')
}

/** @param {string} text */
function fitCell(text) {
  const safe = escapeControls(text.slice(0, WIDEST_CELL + 1))
  return safe.length > WIDEST_CELL ? `${safe.slice(0, WIDEST_CELL - 1)}…` : safe
}
