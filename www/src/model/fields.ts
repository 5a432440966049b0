import type { Metadata, SchemaField } from 'marquetry'
import { distinctKeys } from '../../../src/js/values/decode/objects'
import { type OutputField, resolveFields } from '../../../src/js/values/fields'
import { isNumericType } from '../../../src/js/values/types'

/** A field, with what the library's rows make of it. */
export interface Field extends SchemaField, Pick<OutputField, 'path' | 'extension'> {
  /** Unlike its path, it is unique. */
  id: number
  /** False if its path names another field too, so that no filter or sort can use it. */
  hasOwnPath: boolean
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
  let id = 0
  const asOutput = (field: SchemaField): Parameters<typeof resolveFields>[0][number] => ({
    ...field,
    id: id++,
    storedType: field.dataType,
    isOrdered: false,
    isPartial: false,
    children: field.children.map(asOutput),
  })
  // The properties of a `SchemaField` pass through.
  const fields = resolveFields(schema.map(asOutput), { createdBy }) as unknown as Field[]
  markOwnPaths(fields, () => false)
  return fields
}

/** As in the library, the name `a.b` wins over the field `b` of a struct `a`. */
function markOwnPaths(siblings: Field[], isTaken: (path: string) => boolean): void {
  const byPath = Map.groupBy(siblings, ({ path }) => path)
  for (const field of siblings) {
    field.hasOwnPath = byPath.get(field.path)?.length === 1 && !isTaken(field.path)
    markOwnPaths(field.children, (path) => !field.hasOwnPath || byPath.has(path) || isTaken(path))
  }
}

/** The Arrow type of a geometry or a UUID says only how it is stored. */
export function nameType({ geometry, extension, type }: Field): string {
  return geometry ? 'geometry' : (extension ?? type)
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

/** The fields from the top down to the one with this id, or none. */
export function findChain(fields: Field[], id: number): Field[] {
  // Each field's id is less than those of the fields inside and after it.
  const field = fields.findLast((other) => other.id <= id)
  return field ? [field, ...findChain(field.children, id)] : []
}

/** The fields that a filter or a sort can name, by dotted path. */
export function listUsable(schema: Field[]): Map<string, Field> {
  const visit = (field: Field): Field[] =>
    field.hasOwnPath ? [field, ...(isStruct(field) ? field.children.flatMap(visit) : [])] : []
  return new Map(schema.flatMap(visit).map((field) => [field.path, field]))
}

/** The keys that `marquetry/rows` gives these fields: a repeated name takes a suffix. */
export function rowKeys(fields: Field[]): string[] {
  return distinctKeys(fields.map(({ name }) => name))
}
