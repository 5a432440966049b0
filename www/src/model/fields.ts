import type { Metadata, SchemaField } from 'marquetry'
import { distinctKeys } from '../../../src/js/values/decode/objects'
import { type OutputField, resolveFields } from '../../../src/js/values/fields'
import { isNumericType } from '../../../src/js/values/types'

/** A field, with what the library's rows make of it. */
export interface Field extends SchemaField, Pick<OutputField, 'path' | 'extension'> {
  children: Field[]
}

export interface GeoJson {
  type: string
  coordinates?: unknown[]
  geometries?: GeoJson[]
}

export function describeFields(
  schema: SchemaField[],
  { createdBy }: Pick<Metadata, 'createdBy'>,
): Field[] {
  const asOutput = (field: SchemaField): Parameters<typeof resolveFields>[0][number] => ({
    ...field,
    id: 0,
    storedType: field.dataType,
    isOrdered: false,
    isPartial: false,
    children: field.children.map(asOutput),
  })
  // The properties of a `SchemaField` pass through.
  return resolveFields(schema.map(asOutput), { createdBy } as Metadata) as unknown as Field[]
}

export function isNumeric({ dataType }: Field): boolean {
  return isNumericType(dataType)
}

/** Whether rows decode it into a value whose shape the schema does not tell. */
export function isEncoded({ extension, geometry }: Field): boolean {
  return extension === 'variant' || geometry !== undefined
}

export function isStruct(field: Field): boolean {
  return field.dataType.kind === 'struct' && !isEncoded(field)
}

/** Rows give a geometry as it is stored if only the file's Arrow schema calls it one. */
export function isGeoJson(value: unknown, { geometry }: Field): value is GeoJson {
  return geometry !== undefined && typeof Object(value).type === 'string'
}

/** Whether its values have an order. */
export function isPlain({ children, dataType, geometry }: Field): boolean {
  return !children.length && dataType.kind !== 'struct' && !geometry
}

/** Bytes that have no other meaning. */
export function isBinary({ dataType: { kind }, extension, geometry }: Field): boolean {
  return (kind === 'binary' || kind === 'fixedSizeBinary') && !extension && !geometry
}

/** Whether it, or a field inside it that is seen as such, passes a test. */
export function holds(field: Field, test: (field: Field) => boolean): boolean {
  return test(field) || (!isEncoded(field) && field.children.some((child) => holds(child, test)))
}

/** The fields with at most one value in a row, by dotted path. Each has its chain from the top. */
export function listChains(schema: Field[]): Map<string, Field[]> {
  const chains = new Map<string, Field[]>()
  const visit = (chain: Field[]): void => {
    const field = chain.at(-1) as Field
    if (!chains.has(field.path)) chains.set(field.path, chain)
    if (isStruct(field)) for (const child of field.children) visit([...chain, child])
  }
  // A top-level name with a dot wins over a path, as it does in the library.
  for (const field of schema) if (!chains.has(field.path)) chains.set(field.path, [field])
  for (const field of schema) visit([field])
  return chains
}

/** The fields that a filter or a sort can name, by dotted path. A repeated name cannot be used. */
export function listUsable(schema: Field[]): Map<string, Field> {
  const names = new Set(schema.map(({ name }) => name))
  const visit = (siblings: Field[]): Field[] =>
    withoutNamesakes(siblings).flatMap((field) => [
      field,
      ...(isStruct(field) ? visit(field.children).filter(({ path }) => !names.has(path)) : []),
    ])
  return new Map(visit(schema).map((field) => [field.path, field]))
}

export function withoutNamesakes(fields: Field[]): Field[] {
  const byName = Map.groupBy(fields, ({ name }) => name)
  return fields.filter(({ name }) => byName.get(name)?.length === 1)
}

/** The keys that `marquetry/rows` gives these fields: a repeated name takes a suffix. */
export function rowKeys(fields: Field[]): string[] {
  return distinctKeys(fields.map(({ name }) => name))
}
