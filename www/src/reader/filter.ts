import type { Field, Filter, Literal } from 'marquetry'
import { isNumeric, isTemporal, listPaths } from '../model/fields'
import { fail } from '../model/problem'
import type { Condition, View } from '../model/view'

export function compileFilter(view: View, schema: Field[]): Filter | undefined {
  if (!view.conditions.length) return undefined
  const paths = listPaths(schema)
  const filters = view.conditions.map((condition) => {
    const field = paths.get(condition[0])?.at(-1)
    if (!field) fail('INVALID_OPTION', `The file has no column "${condition[0]}".`)
    return { [condition[0]]: compileCondition(condition, field) }
  })
  return view.match === 'any' ? { $or: filters } : { $and: filters }
}

function compileCondition([, operator, text]: Condition, field: Field): Filter[string] {
  if (operator === 'null') return null
  if (operator === 'notNull') return { $ne: null }
  if (operator === 'in') return { $in: text.split(',').map((item) => parse(item.trim(), field)) }
  return { [`$${operator}`]: parse(text, field) }
}

/** Takes a value as the grid shows it. */
function parse(typed: string, field: Field): Literal {
  const { type, name } = field
  const text = typed.trim()
  const refuse = (wanted: string): never =>
    fail('INVALID_OPTION', `"${name}" needs ${wanted}, and "${typed}" is not that.`)
  if (type === 'bool') {
    return /^(true|false)$/i.test(text) ? /^t/i.test(text) : refuse('true or false')
  }
  if (isTemporal(field)) return text.replace(' ', 'T')
  if (type.startsWith('decimal')) return text
  if (isNumeric(field)) {
    if (/^-?\d+$/.test(text) && !type.startsWith('float')) return BigInt(text)
    return text && !Number.isNaN(Number(text)) ? Number(text) : refuse('a number')
  }
  if (type.includes('binary') && /^0x([\da-f]{2})*$/i.test(text)) {
    return Uint8Array.from(text.slice(2).match(/../g) ?? [], (pair) => Number.parseInt(pair, 16))
  }
  return typed
}
