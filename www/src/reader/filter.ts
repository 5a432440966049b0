import type { Filter, Literal, SchemaField } from 'marquetry'
import { parseBytes } from '../../../src/js/values/parse'
import { isNumeric, isTemporal, listPaths } from '../model/fields'
import { fail } from '../model/problem'
import type { Condition, View } from '../model/view'

export function compileFilter(view: View, schema: SchemaField[]): Filter | undefined {
  if (!view.conditions.length) return undefined
  const paths = listPaths(schema)
  const filters = view.conditions.map((condition) => {
    const field = paths.get(condition[0])?.at(-1)
    if (!field) fail('INVALID_OPTION', `The file has no column "${condition[0]}".`)
    return { [condition[0]]: compileCondition(condition, field) }
  })
  return view.match === 'any' ? { $or: filters } : { $and: filters }
}

function compileCondition([, operator, text]: Condition, field: SchemaField): Filter[string] {
  if (operator === 'null') return null
  if (operator === 'notNull') return { $ne: null }
  if (operator === 'in') return { $in: text.split(',').map((item) => parse(item.trim(), field)) }
  return { [`$${operator}`]: parse(text, field) }
}

/** Takes a value as the grid shows it. */
function parse(typed: string, field: SchemaField): Literal {
  const { dataType, name } = field
  const { kind } = dataType
  const text = typed.trim()
  const refuse = (wanted: string): never =>
    fail('INVALID_OPTION', `"${name}" needs ${wanted}, and "${typed}" is not that.`)
  if (kind === 'bool') {
    return /^(true|false)$/i.test(text) ? /^t/i.test(text) : refuse('true or false')
  }
  if (isTemporal(field)) return text.replace(' ', 'T')
  if (kind === 'decimal') return text
  if (isNumeric(field)) {
    if (/^-?\d+$/.test(text) && kind !== 'float') return BigInt(text)
    return text && !Number.isNaN(Number(text)) ? Number(text) : refuse('a number')
  }
  return ((kind === 'binary' || kind === 'fixedSizeBinary') && parseBytes(text)) || typed
}
