import { classOf, describeValue, quote } from './describe.js'
import { ParquetError } from './error.js'
import { hintOption } from './hint.js'

/** Throws unless the value suits the option. */
export type Rule = (value: unknown, name: string) => void
export type Rules<T> = { readonly [Name in keyof T]-?: Rule }

/** Returns a checked copy of the object and of its arrays, which the caller may go on to change. */
export function checkOptions<T>(given: unknown, rules: Rules<T>, owner?: string): T {
  const options: Record<string, unknown> = {}
  if (given === undefined) return options as T
  if (classOf(given) !== 'Object') rejectValue(owner ?? 'The options', 'an object', given)
  const prefix = owner ? `${owner}.` : ''
  for (const name in given as object) {
    if (!Object.hasOwn(rules, name)) {
      const hint = hintOption(name, Object.keys(rules))
      throw new ParquetError('INVALID_OPTION', `Unknown option ${quote(prefix + name)}.${hint}`)
    }
    const value = (given as Record<string, unknown>)[name]
    if (value === undefined) continue
    rules[name as keyof T](value, prefix + name)
    options[name] = Array.isArray(value) ? [...value] : value
  }
  return options as T
}

export function expect(expected: string, accepts: (value: unknown) => boolean): Rule {
  return (value, name) => {
    if (!accepts(value)) rejectValue(name, expected, value)
  }
}

export const flag: Rule = /* @__PURE__ */ expect('true or false', (it) => typeof it === 'boolean')

export function rejectValue(name: string, expected: string, found: unknown): never {
  throw new ParquetError(
    'INVALID_OPTION',
    `${name} must be ${expected}; found ${describeValue(found)}.`,
  )
}
