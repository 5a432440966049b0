import type { Field } from 'marquetry'

export function isNumeric({ type }: Field): boolean {
  return /^(u?int|float|decimal|duration)/.test(type)
}

export function isTemporal({ type }: Field): boolean {
  return /^(time|date)/.test(type)
}

/** JSON and Variant values have a shape of their own, whatever the schema says. */
export function isDocument({ logicalType, metadata }: Field): boolean {
  const extension = metadata.get('ARROW:extension:name')
  return logicalType === 'JSON' || /^arrow\.(json|parquet\.variant)$/.test(extension ?? '')
}

export function isStruct(field: Field): boolean {
  return field.type === 'struct' && !isDocument(field)
}

/** The fields with at most one value in a row, by dotted path. Each has its chain from the top. */
export function listPaths(schema: Field[]): Map<string, Field[]> {
  const paths = new Map<string, Field[]>()
  const visit = (field: Field, parents: Field[]): void => {
    const chain = [...parents, field]
    const path = chain.map(({ name }) => name).join('.')
    if (!paths.has(path) || !parents.length) paths.set(path, chain)
    if (isStruct(field)) for (const child of field.children) visit(child, chain)
  }
  for (const field of schema) visit(field, [])
  return paths
}

/** The keys that `marquetry/rows` gives these fields: a repeated name takes a suffix. */
export function rowKeys(fields: Field[]): string[] {
  const taken = new Set(fields.map(({ name }) => name))
  const seen = new Set<string>()
  return fields.map(({ name }) => {
    let key = name
    for (let suffix = 1; seen.has(name) && taken.has(key); suffix++) key = `${name}_${suffix}`
    seen.add(name)
    taken.add(key)
    return key
  })
}

/** The indexes of the top-level fields that have these names, in the order of a read. */
export function findColumns(schema: Field[], names: string[] | undefined): number[] {
  if (!names) return schema.map((_, index) => index)
  const indexes = new Map<string, number[]>()
  for (const [index, { name }] of schema.entries()) {
    indexes.set(name, [...(indexes.get(name) ?? []), index])
  }
  return [...new Set(names)].flatMap((name) => indexes.get(name) ?? [])
}
