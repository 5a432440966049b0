import type { Field, ParquetFile } from '../base/types.js'
import type { ArrowField } from './ipc/schema.js'

/** What a column's storage stands for. */
export type Meaning = 'json' | 'uuid' | 'variant' | 'wkb'

/** A field of the output, joined to the field of the file that it came from. */
export interface Column extends ArrowField {
  /** For messages. */
  path: string
  stored: Field
  meaning: Meaning | undefined
  children: Column[]
}

const MEANINGS = new Map<string | undefined, Meaning>([
  ['JSON', 'json'],
  ['arrow.json', 'json'],
  ['UUID', 'uuid'],
  ['arrow.uuid', 'uuid'],
  ['arrow.parquet.variant', 'variant'],
  ['GEOMETRY', 'wkb'],
  ['GEOGRAPHY', 'wkb'],
])

/** Meanings come from `file.schema`, because dictionaries and type options drop extensions. */
export function joinColumns(fields: ArrowField[], file: ParquetFile): Column[] {
  const geometries = listGeoParquetColumns(file.metadata.keyValue.get('geo'))
  const columns = join(fields, file.schema, '')
  for (const column of columns) {
    if (column.type.kind === 'binary' && geometries.has(column.name)) column.meaning = 'wkb'
  }
  return columns
}

function join(fields: ArrowField[], candidates: Field[], prefix: string): Column[] {
  const unused = new Map<string, Field[]>()
  for (const candidate of candidates) {
    const namesakes = unused.get(candidate.name)
    if (namesakes) namesakes.push(candidate)
    else unused.set(candidate.name, [candidate])
  }
  return fields.map((field) => {
    const namesakes = unused.get(field.name) as Field[]
    const at = namesakes.length > 1 ? namesakes.findIndex((stored) => holds(stored, field)) : 0
    const stored = namesakes.splice(at, 1)[0] as Field
    const path = prefix + field.name
    const children = join(field.children, stored.children, `${path}.`)
    return { ...field, path, stored, meaning: findMeaning(field, stored), children }
  })
}

/** Tells namesakes apart when `columns` chose a field that only some of them have. */
function holds(stored: Field, field: ArrowField): boolean {
  return (
    stored.name === field.name &&
    field.children.every((child) => stored.children.some((other) => holds(other, child)))
  )
}

function findMeaning(field: ArrowField, stored: Field): Meaning | undefined {
  const { type } = field
  const meaning =
    MEANINGS.get(stored.logicalType) ?? MEANINGS.get(stored.metadata.get('ARROW:extension:name'))
  const suits = {
    json: () => type.kind === 'utf8',
    uuid: () => type.kind === 'fixedBinary' && type.size === 16,
    wkb: () => type.kind === 'binary',
    // Part of a Variant cannot be decoded, so it stays the struct that it is stored as.
    variant: () => type.kind === 'struct' && countFields(field) === countFields(stored),
  }
  return meaning && suits[meaning]() ? meaning : undefined
}

function countFields({ children }: ArrowField | Field): number {
  let count = 1
  for (const child of children) count += countFields(child)
  return count
}

/** A `geo` key that is not GeoParquet's is ignored, which leaves the columns as bytes. */
function listGeoParquetColumns(geo: string | null | undefined): Set<string> {
  if (!geo) return new Set()
  try {
    const columns: Record<string, { encoding?: unknown } | null> = JSON.parse(geo).columns
    return new Set(Object.keys(columns).filter((name) => columns[name]?.encoding === 'WKB'))
  } catch {
    return new Set()
  }
}
