// Text for the values of `marquetry/rows`, read with `timestamp: 'bigint'`.
import type { SchemaField } from 'marquetry'
import { formatBytes, formatSingle } from '../../../src/js/values/format'
import { isDocument, rowKeys } from '../model/fields'
import { formatTemporal } from './times'

interface Style {
  /** Work stops at about this many characters, however large the value is. */
  limit?: number
  isIndented?: boolean
}

type Entry = [key: string | undefined, value: unknown, field: SchemaField | undefined]

/** Nested values are written as JSON. */
export function formatValue(value: unknown, field: SchemaField, style: Style = {}): string {
  const { limit = Number.POSITIVE_INFINITY, isIndented } = style
  let text = ''

  function write(item: unknown, given: SchemaField | undefined, depth: number): void {
    const type = given && isDocument(given) ? undefined : given
    if (item === null || typeof item !== 'object' || item instanceof Uint8Array) {
      const leaf = formatLeaf(item, type, limit)
      text += (depth || !type) && isQuoted(item, type) ? JSON.stringify(leaf) : leaf
      return
    }
    const [open, close] = Array.isArray(item) ? '[]' : '{}'
    const newLine = (level: number): string => (isIndented ? `\n${'  '.repeat(level)}` : '')
    let count = 0
    text += open
    for (const [key, child, childField] of listEntries(item, type, limit)) {
      if (text.length > limit) return
      if (count++) text += isIndented ? ',' : ', '
      text += newLine(depth + 1) + (key === undefined ? '' : `${JSON.stringify(key)}: `)
      write(child, childField, depth + 1)
    }
    text += (count ? newLine(depth) : '') + close
  }

  write(value, field, 0)
  return text.length > limit ? `${text.slice(0, limit)}…` : text
}

function* listEntries(
  value: object,
  field: SchemaField | undefined,
  limit: number,
): Generator<Entry> {
  if (Array.isArray(value)) {
    for (const item of value) yield [undefined, item, field?.children[0]]
  } else if (value instanceof Map) {
    const [keys, values] = (field as SchemaField).children[0]?.children ?? []
    for (const [key, item] of value)
      yield [formatValue(key, keys as SchemaField, { limit }), item, values]
  } else if (field?.dataType.kind === 'struct') {
    for (const [at, key] of rowKeys(field.children).entries()) {
      yield [key, (value as Record<string, unknown>)[key], field.children[at]]
    }
  } else {
    for (const [key, item] of Object.entries(value)) yield [key, item, undefined]
  }
}

function isQuoted(value: unknown, field: SchemaField | undefined): boolean {
  if (value === null || field?.dataType.kind === 'decimal') return false
  if (field && 'unit' in field.dataType) return true
  return typeof value === 'string' || value instanceof Uint8Array
}

function formatLeaf(value: unknown, field: SchemaField | undefined, limit: number): string {
  const type = field?.dataType
  if (typeof value === 'string') return value.slice(0, limit + 1)
  if (value instanceof Uint8Array) return formatBytes(value.subarray(0, limit))
  if (typeof value === 'bigint' && type && 'unit' in type) return formatTemporal(value, type)
  if (Object.is(value, -0)) return '-0'
  const isSingle = type?.kind === 'float' && type.bitWidth === 32
  return isSingle && value !== null ? formatSingle(value as number) : String(value)
}
