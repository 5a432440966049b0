// The state lives in the fragment, which is never sent to the host of the viewer.
import { fail } from './problem'
import type { RemoteSource } from './source'
import { type Condition, OPERATORS, type Run, type Sort, type View } from './view'

export interface Address {
  source: RemoteSource
  view: View
  /** The first row on screen, from 0. */
  row: number
}

export function parseAddress(hash: string): Address | undefined {
  if (hash.length <= 1) return undefined
  const parameters = new URLSearchParams(hash.slice(1))
  const url = parameters.get('url') || fail('ADDRESS', 'It names no file.')
  const view: View = {
    columns: parseList(parameters, 'columns', isText),
    hide: parseList(parameters, 'hide', isRun) ?? [],
    conditions: parseList(parameters, 'filter', isCondition) ?? [],
    match: parseChoice(parameters, 'match', ['all', 'any']),
    also: parseList(parameters, 'also', isCondition) ?? [],
    search: parameters.get('search') ?? '',
    sort: parseList(parameters, 'sort', isSort) ?? [],
    binary: parseChoice(parameters, 'binary', ['hex', 'text']),
  }
  const row = parameters.get('row') ?? '1'
  if (!/^[1-9]\d*$/.test(row)) refuse('row')
  return {
    source: { url, endpoint: parameters.get('endpoint') || undefined },
    view,
    row: Number(row) - 1,
  }
}

export function formatAddress({ source, view, row }: Address): string {
  const list = (items: unknown[]) => items.length > 0 && JSON.stringify(items)
  const parts = {
    ...source,
    columns: view.columns && JSON.stringify(view.columns),
    hide: list(view.hide),
    filter: list(view.conditions),
    match: view.match !== 'all' && view.match,
    also: list(view.also),
    search: view.search,
    sort: list(view.sort),
    binary: view.binary !== 'hex' && view.binary,
    row: row > 0 && String(row + 1),
  }
  const parameters = new URLSearchParams()
  for (const [name, text] of Object.entries(parts)) if (text) parameters.set(name, text)
  return `#${String(parameters).replace(/%(2F|3A|2C)/g, decodeURIComponent)}`
}

function refuse(name: string): never {
  return fail('ADDRESS', `The "${name}" part of the link cannot be read.`)
}

/** The first choice is the default. */
function parseChoice<const Choice>(
  parameters: URLSearchParams,
  name: string,
  choices: Choice[],
): Choice {
  const text = parameters.get(name) ?? choices[0]
  return choices.find((choice) => choice === text) ?? refuse(name)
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
  return refuse(name)
}

function isText(item: unknown): item is string {
  return typeof item === 'string'
}

function isTexts(item: unknown, length: number): item is [string, string] {
  return Array.isArray(item) && item.length === length && item.every(isText)
}

function isRun(item: unknown): item is Run {
  return isText(item) || isTexts(item, 2)
}

function isCondition(item: unknown): item is Condition {
  return isTexts(item, 3) && Object.hasOwn(OPERATORS, item[1])
}

function isSort(item: unknown): item is Sort {
  return isTexts(item, 2) && (item[1] === 'asc' || item[1] === 'desc')
}
