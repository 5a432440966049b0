import { escapeControls } from './escape.js'
import { measure, shorten } from './width.js'

export interface Heading {
  name: string
  isNumeric?: boolean
}

const GAP = '  '
/** A column is left out before it is squeezed below this, which holds a 64-bit integer. */
const NARROWEST_CUT = 20
/** Outside a terminal nothing is cut, and a longer cell pushes the rest of its line aside. */
const WIDEST_PADDING = 60

/** Aligned lines that are safe to print. The widths suit the rows that it is made with. */
export class TableLayout {
  readonly #headings: Heading[]
  /** Of the columns that are shown. */
  readonly #widths: number[]
  readonly #room: number | undefined
  /** The room that the widths leave, for a later row that is wider than the first ones. */
  readonly #spare: number

  /** `room` is the width of the terminal, if there is one. */
  constructor(headings: Heading[], rows: string[][], room: number | undefined) {
    const widthOf = (text = ''): number => measure(escapeControls(text), room ?? WIDEST_PADDING)
    const wanted = headings.map(({ name }, column) =>
      rows.reduce((widest, row) => Math.max(widest, widthOf(row[column])), widthOf(name) || 1),
    )
    this.#headings = headings
    this.#widths = room === undefined ? wanted : fitWidths(wanted, room)
    this.#room = room
    this.#spare = room === undefined ? 0 : room - sumWidths(this.#widths)
  }

  header(): string {
    const rules = this.#widths.map((width) => '-'.repeat(width))
    return this.line(this.#headings.map(({ name }) => name)) + this.line(rules)
  }

  line(cells: string[]): string {
    let spare = this.#spare
    const padded = this.#widths.map((width, column) => {
      const whole = escapeControls(cells[column] ?? '')
      const text = this.#room === undefined ? whole : shorten(whole, width + spare)
      const excess = measure(text, width + spare) - width
      if (this.#room !== undefined && excess > 0) spare -= excess
      const padding = ' '.repeat(Math.max(0, -excess))
      if (this.#headings[column]?.isNumeric) return padding + text
      return column === this.#widths.length - 1 ? text : text + padding
    })
    return `${padded.join(GAP)}\n`
  }

  /** Names the columns that had no room. */
  footer(): string {
    const names = this.#headings.slice(this.#widths.length).map(({ name }) => name)
    if (names.length === 0 || this.#room === undefined) return ''
    const note = `${names.length} more column${names.length > 1 ? 's' : ''}: ${names.join(', ')}`
    return `${shorten(escapeControls(note), this.#room)}\n`
  }
}

export function formatTable(
  headings: Heading[],
  rows: string[][],
  room: number | undefined,
): string {
  const layout = new TableLayout(headings, rows, room)
  return layout.header() + rows.map((row) => layout.line(row)).join('') + layout.footer()
}

/** Names and their values, with no header. */
export function formatPairs(pairs: string[][], room: number | undefined): string {
  const layout = new TableLayout([{ name: '' }, { name: '' }], pairs, room)
  return pairs.map((pair) => layout.line(pair)).join('')
}

/** Keeps as many leading columns as fit, and narrows the widest of them. */
function fitWidths(wanted: number[], room: number): number[] {
  const capped = (count: number, cap: number): number[] =>
    wanted.slice(0, count).map((width) => Math.min(width, cap))
  const fits = (widths: number[]): boolean => sumWidths(widths) <= room
  let count = 1
  while (count < wanted.length && fits(capped(count + 1, NARROWEST_CUT))) count++
  let cap = room
  while (!fits(capped(count, cap))) cap--
  return capped(count, cap)
}

function sumWidths(widths: number[]): number {
  return widths.reduce((sum, width) => sum + GAP.length + width, -GAP.length)
}
