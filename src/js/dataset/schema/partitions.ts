// Gives each partition key a type, and each file its values in that type.

import { rejectValue } from '../../base/check.js'
import type { Work } from '../../base/clock.js'
import { classOf, describeValue, quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import { hintNearest } from '../../base/hint.js'
import type { DataType, Literal } from '../../base/types.js'
import { fromBytes, literalConverter } from '../../file/filter/literal.js'
import { NAN, type Scalar } from '../../file/filter/scalar.js'
import { type Column, ColumnTree } from '../../file/footer/columns.js'
import { formatType } from '../../values/types.js'
import { fitsType } from '../arrow/numbers.js'
import type { DataFile, GivenKeys } from '../files/data-file.js'
import type { DatasetOptions } from '../types.js'
import { createField, type DatasetField, INT64 } from './fields.js'
import { parseKeyType } from './key-type.js'

const DATE: DataType = { kind: 'date', bitWidth: 32, unit: 'day' }
const TEXT: DataType = { kind: 'utf8' }
/** Only text that its value would be written as again, so that `007` and `+7` stay apart from 7. */
const TYPES_OF_TEXT: [RegExp, DataType][] = [
  [/^(0|-?[1-9]\d*)$/, INT64],
  [/^\d{4}-\d\d-\d\d$/, DATE],
]
const TYPES_OF_LITERALS: Record<string, DataType[]> = {
  Boolean: [{ kind: 'bool' }],
  Number: [INT64, { kind: 'float', bitWidth: 64 }],
  BigInt: [INT64, { ...INT64, signed: false }],
  Date: [{ kind: 'timestamp', unit: 'ms', timezone: 'UTC' }],
  Uint8Array: [{ kind: 'binary' }],
}

/** The distinct values of one key, each with the first file that has it. */
type Values = Map<Literal, DataFile>

/** The keys' fields, in the order in which the files name them. `own` are the files' fields. */
export function* resolvePartitions(
  files: DataFile[],
  given: GivenKeys[],
  own: DatasetField[],
  partitioning: DatasetOptions['partitioning'],
): Work<DatasetField[]> {
  const keys = new Map<string, { values: Values; isFromPath: boolean }>()
  for (const [index, { values, isFromPath }] of given.entries()) {
    for (const [name, value] of values) {
      const key = keys.get(name) ?? { values: new Map(), isFromPath }
      keys.set(name, key)
      key.isFromPath ||= isFromPath
      if (value !== null && !key.values.has(value)) key.values.set(value, files[index])
    }
    yield
  }
  const types = parseTypes(partitioning, [...keys.keys()])
  const fields: DatasetField[] = []
  for (const [name, { values, isFromPath }] of keys) {
    const stated = types.get(name)
    const column = own.find((field) => field.name === name)
    const stored = column && parseKeyType(formatType(column.dataType))
    const choices = stated ? [stated] : [stored ?? [], inferTypes(values, isFromPath)].flat()
    const { field, scalars } = yield* convertValues(name, values, choices)
    for (const [index, { values }] of given.entries()) {
      const value = values.get(name)
      if (values.has(name)) files[index]?.partition.set(name, scalars.get(value) ?? null)
    }
    fields.push({ ...field, origin: files.find((it) => it.partition.has(name))?.path ?? '' })
  }
  return fields
}

function parseTypes(
  partitioning: DatasetOptions['partitioning'],
  names: string[],
): Map<string, DataType> {
  const types = new Map<string, DataType>()
  for (const [name, text] of Object.entries(typeof partitioning === 'object' ? partitioning : {})) {
    if (!names.includes(name)) {
      throw new ParquetError(
        'INVALID_OPTION',
        `partitioning names ${quote(name)}, and no file has that key.${hintNearest(name, names)}`,
      )
    }
    const expected = `a type such as "int32", "utf8", "date32", "timestamp[us, UTC]" or "decimal128(9, 2)"`
    types.set(name, parseKeyType(text) ?? rejectValue(`partitioning.${name}`, expected, text))
  }
  return types
}

/** The types to try, in order. */
function inferTypes(values: Values, isFromPath: boolean): DataType[] {
  const all = [...values.keys()].filter((value) => value !== 'NULL')
  const literal = all.find((value) => typeof value !== 'string')
  if (literal !== undefined) return TYPES_OF_LITERALS[classOf(literal)] ?? [TEXT]
  const [, type] =
    TYPES_OF_TEXT.find(([pattern]) => all.every((it) => pattern.test(it as string))) ?? []
  return type && isFromPath && all.length > 0 ? [type, TEXT] : [TEXT]
}

/** Into the first of the types that holds them all. */
function* convertValues(
  name: string,
  values: Values,
  types: DataType[],
): Work<{ field: DatasetField; scalars: Map<unknown, Scalar | null> }> {
  let failure: ParquetError | undefined
  for (const type of types) {
    const field = createField(0, name, type)
    const convert = createConverter(new ColumnTree([field]).roots[0] as Column)
    const scalars = new Map<unknown, Scalar | null>()
    for (const [value, { path }] of values) {
      const scalar = convert(value)
      if (scalar === undefined) {
        failure = new ParquetError(
          'INVALID_OPTION',
          `The key ${quote(name)} of ${quote(path)} is ${describeValue(value)}, which is no ${formatType(type)}. Give partitioning a type that holds all its values.`,
          { column: name, file: path },
        )
        break
      }
      scalars.set(value, scalar)
      yield
    }
    if (scalars.size === values.size) return { field, scalars }
  }
  throw failure
}

/** The function gives `undefined` for a value that the column does not hold exactly. */
function createConverter(column: Column): (value: Literal) => Scalar | null | undefined {
  const type = column.dataType
  if (type.kind === 'utf8')
    return (value) => (typeof value === 'string' ? fromBytes(value) : undefined)
  if (type.kind === 'binary') return fromBytes
  const convert = literalConverter(column)
  return (value) => {
    // DuckDB takes the first for null, and Delta Lake writes the second.
    if (value === 'NULL' || value === '') return null
    try {
      const position = convert(typeof value === 'string' ? parseText(value, type) : value, () => '')
      if (position === null) return type.kind === 'float' ? NAN : undefined
      return typeof position === 'bigint' && fitsType(position, type) ? position : undefined
    } catch {
      return undefined
    }
  }
}

/** Filters take the other types' text as it is. */
function parseText(text: string, { kind }: DataType): Literal {
  if (kind === 'bool' && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true'
  if (kind === 'int' && /^[+-]?\d{1,30}$/.test(text)) return BigInt(text)
  if (kind === 'float' && /^[+-]?nan$/i.test(text)) return Number.NaN
  if (kind === 'float' && /^[+-]?inf(inity)?$/i.test(text))
    return text.startsWith('-') ? Number.NEGATIVE_INFINITY : Number.POSITIVE_INFINITY
  if (kind === 'float' && /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text)) return Number(text)
  return text
}
