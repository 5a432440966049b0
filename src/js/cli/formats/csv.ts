import type { Column } from '../../rows/columns.js'
import { escapeControls } from '../terminal/escape.js'
import type { Writer } from '../values/json.js'
import { isFreeText, isNested, textWriter } from '../values/text.js'
import type { LineFormat } from './lines.js'

/** The empty string is quoted to tell it from null. A reader drops a bare byte order mark. */
const NEEDS_QUOTES = /^$|^\ufeff|[",\r\n]/
/**
 * Spreadsheets may trim spaces first, and East Asian ones take the full-width signs too. Text that
 * only looks guarded is guarded again, so that the guard can be undone.
 */
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20])/
const NEGATIVE_NUMBER = /^-(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i

export function csv(columns: Column[], guardsFormulas: boolean, isTerminal: boolean): LineFormat {
  const writeField = (text: string): string => {
    const isFormula = guardsFormulas && FORMULA.test(text) && !NEGATIVE_NUMBER.test(text)
    const guarded = isFormula ? `'${text}` : text
    const shown = isTerminal ? escapeControls(guarded) : guarded
    return NEEDS_QUOTES.test(shown) ? `"${shown.replaceAll('"', '""')}"` : shown
  }
  const writers = columns.map((column): Writer => {
    const write = textWriter(column)
    return isFreeText(column) || isNested(column) ? (value) => writeField(write(value)) : write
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
