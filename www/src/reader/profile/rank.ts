// The summary of any other values: the most frequent ones, by their text.
import { type Field, isPlain } from '../../model/fields'
import { type Fact, formatCount } from '../../model/figures'
import { formatValue, type Style } from '../../values/format'
import type { Bar, Summary } from './summary'
import { TopValues } from './top-values'

const COMPARED_CHARACTERS = 256
const SHOWN_VALUES = 10

export function rank(field: Field, binary: Style['binary']): Summary {
  const top = new TopValues()
  const style = { limit: COMPARED_CHARACTERS, binary }
  const isText = field.dataType.kind === 'utf8'
  let isCut = false
  return {
    add(value) {
      const isShort = isText && (value as string).length <= style.limit
      const text = isShort ? (value as string) : formatValue(value, field, style)
      isCut ||= text.length > style.limit
      top.add(text)
    },
    finish() {
      const { isExact, distinct } = top
      const facts: Fact[] = []
      if (isCut) facts.push(['Compared', `first ${style.limit} characters`])
      if (isExact) facts.push(['Distinct', formatCount(distinct)])
      const bars = top.finish(SHOWN_VALUES).map(([label, count]) => ({
        label,
        count,
        condition: isPlain(field) ? findCondition(label) : undefined,
      }))
      return { facts, chart: { kind: 'top', bars, isExact } }
    },
  }
}

/** `=` is lenient about spaces and line breaks, and a quoted item of a list is not. */
function findCondition(text: string): Bar['condition'] {
  const needsQuotes = /^\s|\s$|[\r\n↵]/.test(text) && text.length < COMPARED_CHARACTERS
  return needsQuotes ? ['in', JSON.stringify(text)] : ['eq', text]
}
