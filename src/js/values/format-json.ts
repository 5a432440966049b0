// JSON text. JSON.stringify would refuse a bigint, and turn NaN and the infinities into null.

import { distinctKeys } from './decode/objects.js'
import type { OutputField } from './fields.js'
import { formatBytes, formatDouble, formatSingle } from './format.js'
import type { Row } from './shapes.js'

/** Takes a column's value in `TEXT_FORMS`. */
export type Writer = (value: unknown) => string

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what JSON must escape
const NEEDS_ESCAPES = /["\\\x00-\x1f]/

/** For a value whose type no schema tells: a Variant, a geometry or a description of the file. */
export function toJson(value: unknown): string {
  if (typeof value === 'string') return quoteString(value)
  if (typeof value === 'number') return Number.isFinite(value) ? formatDouble(value) : `"${value}"`
  if (typeof value !== 'object' || value === null) return String(value)
  if (Array.isArray(value)) return `[${value.map(toJson).join(',')}]`
  if (value instanceof Uint8Array) return `"${formatBytes(value)}"`
  if (value instanceof Date) return `"${value.toISOString()}"`
  const entries = value instanceof Map ? [...value] : Object.entries(value)
  const present = entries.filter(([, item]) => item !== undefined)
  return `{${present.map(([key, item]) => `${quoteString(key)}:${toJson(item)}`).join(',')}}`
}

function quoteString(text: string): string {
  return NEEDS_ESCAPES.test(text) ? JSON.stringify(text) : `"${text}"`
}

export function jsonWriter(field: OutputField): Writer {
  if (field.extension === 'variant' || field.extension === 'geometry') return toJson
  const type = field.dataType
  const [first] = field.children as [OutputField]
  switch (type.kind) {
    case 'float':
      if (type.bitWidth === 64) return toJson
      return (value) => (Number.isFinite(value) ? formatSingle(value as number) : toJson(value))
    case 'date':
    case 'time':
    case 'timestamp':
      return (value) => (value === null ? 'null' : `"${value}"`)
    case 'list':
    case 'fixedSizeList':
      return listWriter(jsonWriter(first))
    case 'map':
      return listWriter(entryWriter(first))
    case 'struct':
      return structWriter(field.children)
    default:
      return toJson
  }
}

/** Writes one value per column as an object. A parser would drop a repeated key, so none repeats. */
export function objectWriter(fields: OutputField[]): (values: unknown[]) => string {
  const writers = fields.map(jsonWriter)
  const labels = listKeys(fields).map((key, at) => `${at > 0 ? ',' : ''}${quoteString(key)}:`)
  return (values) => {
    let text = '{'
    for (let at = 0; at < writers.length; at++)
      text += labels[at] + (writers[at] as Writer)(values[at])
    return `${text}}`
  }
}

function listKeys(fields: OutputField[]): string[] {
  return distinctKeys(fields.map(({ name }) => name))
}

/** By the schema's keys, because an object moves those that look like integers to the front. */
function structWriter(fields: OutputField[]): Writer {
  const keys = listKeys(fields)
  const write = objectWriter(fields)
  return (value) => (value === null ? 'null' : write(keys.map((key) => (value as Row)[key])))
}

function listWriter(writeItem: Writer): Writer {
  return (value) => (value === null ? 'null' : `[${(value as unknown[]).map(writeItem).join(',')}]`)
}

/** A pair, because a map's keys may repeat and need not be strings. */
function entryWriter({ children }: OutputField): Writer {
  const [writeKey, writeValue] = children.map(jsonWriter) as [Writer, Writer]
  return (entry) => {
    const [key, value] = entry as unknown[]
    return `[${writeKey(key)},${writeValue(value)}]`
  }
}
