// Text for the values of `marquetry/rows`.
import { roundToHalf } from '../../../src/js/values/float16'
import { formatBytes, formatSingle } from '../../../src/js/values/format'
import { formatInterval } from '../../../src/js/values/interval'
import { parseBytes } from '../../../src/js/values/parse'
import { type Field, isBinary, isGeoJson, isNumeric, rowKeys } from '../model/fields'
import { formatIso, formatTemporal } from './times'

/** The row options whose values `formatValue` takes. None loses a digit or an entry. */
export const ROW_FORMS = {
  timestamp: 'iso',
  json: 'text',
  map: 'entries',
  invalidUtf8: 'replace',
} as const

export interface Style {
  /** Work stops at about this many characters, however large the value is. */
  limit?: number
  isIndented?: boolean
  binary?: 'hex' | 'text'
}

type Entry = [key: string | undefined, value: unknown, field: Field | undefined]

/** Nested values are written as JSON. */
export function formatValue(value: unknown, field: Field, style: Style = {}): string {
  const { limit = Number.POSITIVE_INFINITY, isIndented } = style
  let text = ''

  function write(item: unknown, given: Field | undefined, depth: number): void {
    // A Variant or a geometry has a shape of its own, whatever the schema says.
    const type =
      given && (given.extension === 'variant' || isGeoJson(item, given)) ? undefined : given
    if (item === null || typeof item !== 'object' || item instanceof Uint8Array) {
      const leaf = formatLeaf(item, type, style)
      text += (depth || !type) && isQuoted(item, type) ? JSON.stringify(leaf) : leaf
      return
    }
    const [open, close] = Array.isArray(item) && type?.dataType.kind !== 'map' ? '[]' : '{}'
    const newLine = (level: number): string => (isIndented ? `\n${'  '.repeat(level)}` : '')
    let count = 0
    text += open
    for (const [key, child, childField] of listEntries(item, type, style)) {
      if (text.length > limit) return
      if (count++) text += isIndented ? ',' : ', '
      text += newLine(depth + 1) + (key === undefined ? '' : `${JSON.stringify(key)}: `)
      write(child, childField, depth + 1)
    }
    text += (count ? newLine(depth) : '') + close
  }

  write(value, field, 0)
  if (text.length <= limit) return text
  // Not between the halves of a surrogate pair.
  return `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, '')}…`
}

function* listEntries(value: object, field: Field | undefined, style: Style): Generator<Entry> {
  if (field?.dataType.kind === 'map') {
    const [keys, values] = (field.children[0] as Field).children as [Field, Field]
    for (const [key, item] of value as unknown[][])
      yield [formatValue(key, keys, { ...style, isIndented: false }), item, values]
  } else if (Array.isArray(value)) {
    for (const item of value) yield [undefined, item, field?.children[0]]
  } else if (field) {
    for (const [at, key] of rowKeys(field.children).entries())
      yield [key, (value as Record<string, unknown>)[key], field.children[at]]
  } else {
    for (const [key, item] of Object.entries(value)) yield [key, item, undefined]
  }
}

function isQuoted(value: unknown, field: Field | undefined): boolean {
  if (value === null || field?.extension === 'json') return false
  if (field && isNumeric(field)) return field.dataType.kind === 'duration'
  return typeof value === 'string' || value instanceof Uint8Array
}

function formatLeaf(value: unknown, field: Field | undefined, style: Style): string {
  const { limit = Number.POSITIVE_INFINITY } = style
  const type = field?.dataType
  if (value === null) return 'null'
  if (type && 'unit' in type)
    return typeof value === 'string'
      ? formatIso(value, type)
      : formatTemporal(value as bigint, type)
  if (typeof value === 'string') return value.slice(0, limit + 1)
  if (value instanceof Uint8Array) {
    if (field?.extension === 'interval' && value.length === 12) return formatInterval(value, 0)
    const mayBeText = style.binary === 'text' && field && isBinary(field)
    const text = mayBeText ? decodeText(value, limit) : undefined
    return text ?? formatBytes(value.subarray(0, limit))
  }
  return type?.kind === 'float' ? formatFloat(value as number, type.bitWidth) : String(value)
}

/** As few digits as give the same bits back. */
export function formatFloat(value: number, bitWidth: number): string {
  if (Object.is(value, -0)) return '-0'
  if (bitWidth === 32 && value) return formatSingle(value)
  for (let digits = 1; bitWidth === 16 && digits <= 5; digits++) {
    const rounded = Number(value.toPrecision(digits))
    if (roundToHalf(rounded) === value) return String(rounded)
  }
  return String(value)
}

/** Undefined for bytes that are not text, and for text that would be mistaken for hex. */
function decodeText(bytes: Uint8Array, limit: number): string | undefined {
  // Enough for more than `limit` characters. With `stream`, the last of them may be cut.
  const head = bytes.subarray(0, 4 * limit + 4)
  const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
  const text = decoder.decode(head, { stream: head.length < bytes.length })
  return /[^\P{Cc}\t\r\n]|\ufffd/u.test(text) || parseBytes(text.trim()) ? undefined : text
}
