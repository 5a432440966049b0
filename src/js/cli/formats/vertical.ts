import type { OutputField } from '../../values/fields.js'
import { escapeControls } from '../terminal/escape.js'
import { measure } from '../terminal/width.js'
import type { LineFormat } from './lines.js'
import { cellsWriter } from './table.js'

const WIDEST_PADDING = 40

/** A line for each value, which is never cut. */
export function vertical(columns: OutputField[]): LineFormat {
  const toCells = cellsWriter(columns)
  const names = columns.map(({ name }) => escapeControls(name))
  const widthOf = (name: string): number => measure(name, WIDEST_PADDING)
  const width = names.reduce((widest, name) => Math.max(widest, widthOf(name)), 0)
  const labels = names.map((name) => name + ' '.repeat(width + 2 - widthOf(name)))
  let count = 0
  return {
    header: '',
    line(row) {
      const lines = toCells(row).map((cell, at) => `${labels[at]}${escapeControls(cell)}\n`)
      return `${count > 0 ? '\n' : ''}-- ${++count} --\n${lines.join('')}`
    },
    footer: '',
  }
}
