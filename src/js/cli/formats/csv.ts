import type { OutputField } from '../../values/fields.js'
import { cellWriter, isNested } from '../../values/format-cell.js'
import type { Writer } from '../../values/format-json.js'
import { escapeControls } from '../terminal/escape.js'
import type { LineFormat } from './lines.js'

/** The empty string is quoted to tell it from null. A reader drops a bare byte order mark. */
const NEEDS_QUOTES = /^$|^\ufeff|[",\r\n]/
/**
 * Spreadsheets may trim spaces first, and East Asian ones take the full-width signs too. Text that
 * only looks guarded is guarded again, so that the guard can be undone.
 */
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])/
const NEGATIVE_NUMBER = /^-(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i

export function csv(
  columns: OutputField[],
  guardsFormulas: boolean,
  isTerminal: boolean,
): LineFormat {
  const writeField = (text: string): string => {
    const isFormula = guardsFormulas && FORMULA.test(text) && !NEGATIVE_NUMBER.test(text)
    const guarded = isFormula ? `'${text}` : text
    const shown = isTerminal ? escapeControls(guarded) : guarded
    return NEEDS_QUOTES.test(shown) ? `"${shown.replaceAll('"', '""')}"` : shown
  }
  const writers = columns.map((column): Writer => {
    const write = cellWriter(column)
    const isFreeText = column.dataType.kind === 'utf8' && column.storedType.kind !== 'decimal'
    return isFreeText || isNested(column) ? (value) => writeField(write(value)) : write
  })
  return {
    header: `${columns.map(({ name }) => writeField(name)).join(',')}\n`,
    line(row) {
      let text = ''
      for (let at = 0; at < writers.length; at++) {
        if (at > 0) text += ','
        if (row[at] !== null) text += (writers[at] as Writer)(row[at])
      }
      return `${text}\n`
    },
    footer: '',
  }
}
