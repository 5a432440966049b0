import type { SchemaField } from 'marquetry'
import { distinctKeys } from '../../../src/js/values/decode/objects'
import { isNumericType } from '../../../src/js/values/types'

export function isNumeric({ dataType }: SchemaField): boolean {
  return isNumericType(dataType)
}

export function isTemporal({ dataType: { kind } }: SchemaField): boolean {
  return kind === 'date' || kind === 'time' || kind === 'timestamp'
}

/** JSON and Variant values have a shape of their own, whatever the schema says. */
export function isDocument({ logicalType, dataType: { extension } }: SchemaField): boolean {
  return (
    logicalType === 'JSON' || extension === 'arrow.json' || extension === 'arrow.parquet.variant'
  )
}

export function isStruct(field: SchemaField): boolean {
  return field.dataType.kind === 'struct' && !isDocument(field)
}

/** The fields with at most one value in a row, by dotted path. Each has its chain from the top. */
export function listPaths(schema: SchemaField[]): Map<string, SchemaField[]> {
  const paths = new Map<string, SchemaField[]>()
  const visit = (field: SchemaField, parents: SchemaField[]): void => {
    const chain = [...parents, field]
    const path = chain.map(({ name }) => name).join('.')
    if (!paths.has(path) || !parents.length) paths.set(path, chain)
    if (isStruct(field)) for (const child of field.children) visit(child, chain)
  }
  for (const field of schema) visit(field, [])
  return paths
}

/** The keys that `marquetry/rows` gives these fields: a repeated name takes a suffix. */
export function rowKeys(fields: SchemaField[]): string[] {
  return distinctKeys(fields.map(({ name }) => name))
}

/** The indexes of the top-level fields that have these names, in the order of a read. */
export function findColumns(schema: SchemaField[], names: string[] | undefined): number[] {
  if (!names) return schema.map((_, index) => index)
  const indexes = new Map<string, number[]>()
  for (const [index, { name }] of schema.entries()) {
    indexes.set(name, [...(indexes.get(name) ?? []), index])
  }
  return [...new Set(names)].flatMap((name) => indexes.get(name) ?? [])
}
