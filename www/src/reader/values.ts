// Text for the values of `marquetry/rows`, read with `timestamp: 'bigint'`.
import type { Field } from 'marquetry'
import { isDocument, isTemporal, rowKeys } from '../model/fields'
import { formatDate, formatTime, formatTimestamp, parseTimeType } from './times'

interface Style {
  /** Work stops at about this many characters, however large the value is. */
  limit?: number
  isIndented?: boolean
}

type Entry = [key: string | undefined, value: unknown, field: Field | undefined]

/** Nested values are written as JSON. */
export function formatValue(value: unknown, field: Field, style: Style = {}): string {
  const { limit = Number.POSITIVE_INFINITY, isIndented } = style
  let text = ''

  function write(item: unknown, given: Field | undefined, depth: number): void {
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

function* listEntries(value: object, field: Field | undefined, limit: number): Generator<Entry> {
  if (Array.isArray(value)) {
    for (const item of value) yield [undefined, item, field?.children[0]]
  } else if (value instanceof Map) {
    const [keys, values] = (field as Field).children[0]?.children ?? []
    for (const [key, item] of value)
      yield [formatValue(key, keys as Field, { limit }), item, values]
  } else if (field?.type === 'struct') {
    for (const [at, key] of rowKeys(field.children).entries()) {
      yield [key, (value as Record<string, unknown>)[key], field.children[at]]
    }
  } else {
    for (const [key, item] of Object.entries(value)) yield [key, item, undefined]
  }
}

function isQuoted(value: unknown, field: Field | undefined): boolean {
  if (value === null || field?.type.startsWith('decimal')) return false
  if (field && (isTemporal(field) || field.type.startsWith('duration'))) return true
  return typeof value === 'string' || value instanceof Uint8Array
}

function formatLeaf(value: unknown, field: Field | undefined, limit: number): string {
  const type = field?.type ?? ''
  if (typeof value === 'string') return value.slice(0, limit + 1)
  if (value instanceof Uint8Array) return formatHex(value.subarray(0, limit))
  if (typeof value === 'number') return formatNumber(value, type)
  if (typeof value === 'bigint') {
    if (type.startsWith('timestamp')) return formatTimestamp(value, type)
    if (type.startsWith('time')) return formatTime(value, type)
    if (type.startsWith('date')) return formatDate(Number(value))
    if (type.startsWith('duration')) return `${value} ${parseTimeType(type).unit}`
  }
  return String(value)
}

/** A Float32 gets the fewest digits that read back as the same value. */
function formatNumber(value: number, type: string): string {
  if (Object.is(value, -0)) return '-0'
  for (let digits = 1; type === 'float32' && digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits))
    if (Math.fround(short) === value) return String(short)
  }
  return String(value)
}

export function formatHex(bytes: Uint8Array): string {
  const digit = (nibble: number): number => nibble + (nibble < 10 ? 48 : 87)
  const codes = new Uint8Array(2 * bytes.length)
  bytes.forEach((byte, at) => {
    codes[2 * at] = digit(byte >> 4)
    codes[2 * at + 1] = digit(byte & 15)
  })
  return `0x${new TextDecoder().decode(codes)}`
}
