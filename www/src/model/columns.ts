// Which top-level columns a view shows.
import type { Field } from './fields'
import { fail } from './problem'
import type { Run, View } from './view'

type Choice = Pick<View, 'columns' | 'hide'>

/** The names in the order of a read, or undefined for all. */
export function listShown(schema: Field[], { columns, hide }: Choice): string[] | undefined {
  if (!columns && !hide.length) return undefined
  const names = listNames(schema)
  const indexes = new Map(names.map((name, index) => [name, index]))
  const find = (name: string): number =>
    indexes.get(name) ?? fail('VIEW', `The file has no column "${name}".`)
  const isHidden = new Uint8Array(names.length)
  for (const run of hide) {
    const [first, last] = typeof run === 'string' ? [run, run] : run
    isHidden.fill(1, find(first), find(last) + 1)
  }
  return [...new Set(columns ?? names)].filter((name) => !isHidden[find(name)])
}

/** Names the shown columns or the hidden ones, whichever makes the shorter link. */
export function chooseColumns(schema: Field[], shown: Set<string>): Choice {
  const names = listNames(schema)
  const hide: Run[] = []
  let first = 0
  for (let at = 0; at <= names.length; at++) {
    if (at < names.length && !shown.has(names[at] as string)) continue
    if (at - first > 2) hide.push([names[first] as string, names[at - 1] as string])
    else hide.push(...names.slice(first, at))
    first = at + 1
  }
  const columns = names.filter((name) => shown.has(name))
  return JSON.stringify(hide).length < JSON.stringify(columns).length
    ? { columns: undefined, hide }
    : { columns, hide: [] }
}

/** The indexes of the top-level fields that have these names, in the order of a read. */
export function findColumns(schema: Field[], names: string[] | undefined): number[] {
  if (!names) return [...schema.keys()]
  const indexes = Map.groupBy(schema.keys(), (index) => schema[index]?.name)
  return names.flatMap((name) => indexes.get(name) ?? [])
}

function listNames(schema: Field[]): string[] {
  return [...new Set(schema.map(({ name }) => name))]
}
