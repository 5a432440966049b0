// The state lives in the fragment, which is never sent to the host of the viewer.
import { fail } from './problem'
import { type Condition, OPERATORS, type View } from './view'

export function parseAddress(hash: string): { url: string; view: View } | undefined {
  if (hash.length <= 1) return undefined
  const parameters = new URLSearchParams(hash.slice(1))
  const url = parameters.get('url') || fail('ADDRESS', 'The link names no file.')
  const match = parameters.get('match') ?? 'all'
  if (match !== 'all' && match !== 'any') fail('ADDRESS', 'Its "match" is not "all" or "any".')
  const columns = parseList(parameters, 'columns', isText)
  const conditions = parseList(parameters, 'filter', isCondition) ?? []
  return { url, view: { columns, conditions, match } }
}

export function formatAddress(url: string, { columns, conditions, match }: View): string {
  const parameters = new URLSearchParams({ url })
  if (columns) parameters.set('columns', JSON.stringify(columns))
  if (conditions.length) parameters.set('filter', JSON.stringify(conditions))
  if (match === 'any') parameters.set('match', match)
  return `#${String(parameters).replace(/%(2F|3A|2C)/g, decodeURIComponent)}`
}

function parseList<Item>(
  parameters: URLSearchParams,
  name: string,
  isItem: (item: unknown) => item is Item,
): Item[] | undefined {
  const text = parameters.get(name)
  if (text === null) return undefined
  try {
    const list: unknown = JSON.parse(text)
    if (Array.isArray(list) && list.every(isItem)) return list
  } catch {
    // Reported below, as a list of the wrong shape is.
  }
  return fail('ADDRESS', `The "${name}" part of the link cannot be read.`)
}

function isText(item: unknown): item is string {
  return typeof item === 'string'
}

function isCondition(item: unknown): item is Condition {
  if (!Array.isArray(item) || item.length !== 3 || !item.every(isText)) return false
  return Object.hasOwn(OPERATORS, item[1] as string)
}
