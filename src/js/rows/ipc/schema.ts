import { splitMessage, type Table } from './flatbuffer.js'

export type TimeUnit = 's' | 'ms' | 'us' | 'ns'
export type NumberKind = `${'int' | 'uint'}${8 | 16 | 32 | 64}` | `float${16 | 32 | 64}`

/** The Arrow types of a read whose decimals are strings or doubles. */
export type ArrowType =
  | { kind: NumberKind | 'null' | 'bool' | 'utf8' | 'binary' | 'date' | 'list' | 'map' | 'struct' }
  | { kind: 'fixedBinary' | 'fixedList'; size: number }
  | { kind: 'time' | 'duration'; unit: TimeUnit }
  | { kind: 'timestamp'; unit: TimeUnit; isUtc: boolean }

export interface ArrowField {
  name: string
  /** A dictionary has the type of its entries. */
  type: ArrowType
  dictionaryId: number | undefined
  children: ArrowField[]
}

const SCHEMA_FIELDS = 1
const FIELD = { name: 0, typeTag: 2, type: 3, dictionary: 4, children: 5 }
const UNITS = ['s', 'ms', 'us', 'ns'] as const

const unitOf = (type: Table, fallback: number): TimeUnit =>
  UNITS[type.short(0, fallback)] as TimeUnit

/** By the tags of the `Type` union in Arrow's Schema.fbs. */
const TYPES: Record<number, (type: Table) => ArrowType> = {
  1: () => ({ kind: 'null' }),
  2: (type) => ({ kind: `${type.byte(1) ? 'int' : 'uint'}${type.int(0)}` as NumberKind }),
  3: (type) => ({ kind: `float${16 << type.short(0, 0)}` as NumberKind }),
  4: () => ({ kind: 'binary' }),
  5: () => ({ kind: 'utf8' }),
  6: () => ({ kind: 'bool' }),
  8: () => ({ kind: 'date' }),
  9: (type) => ({ kind: 'time', unit: unitOf(type, 1) }),
  10: (type) => ({ kind: 'timestamp', unit: unitOf(type, 0), isUtc: type.text(1) !== '' }),
  12: () => ({ kind: 'list' }),
  13: () => ({ kind: 'struct' }),
  15: (type) => ({ kind: 'fixedBinary', size: type.int(0) }),
  16: (type) => ({ kind: 'fixedList', size: type.int(0) }),
  17: () => ({ kind: 'map' }),
  18: (type) => ({ kind: 'duration', unit: unitOf(type, 1) }),
}

export function parseSchema(message: Uint8Array): ArrowField[] {
  return splitMessage(message).header.tables(SCHEMA_FIELDS).map(parseField)
}

function parseField(field: Table): ArrowField {
  const parseType = TYPES[field.byte(FIELD.typeTag)] as (type: Table) => ArrowType
  return {
    name: field.text(FIELD.name),
    type: parseType(field.table(FIELD.type) as Table),
    dictionaryId: field.table(FIELD.dictionary)?.int(0),
    children: field.tables(FIELD.children).map(parseField),
  }
}
