// Joins the fields of several files: by name in a struct, and by place in a list or a map.

import { quote } from '../../base/describe.js'
import { ParquetError } from '../../base/error.js'
import type { DataType } from '../../base/types.js'
import { formatType } from '../../values/types.js'
import { choosePhysicalType, type DatasetField, dropExtension, EXTENSION_PREFIX } from './fields.js'
import { describeGeometry, joinGeometry } from './geometry.js'
import { widen } from './widen.js'

const PARAMETERS = `${EXTENSION_PREFIX}metadata`

/** For each of `fields`, the one of `others` that it stands for. Namesakes pair up in order. */
export function pairFields<Other extends { name: string }>(
  fields: { name: string }[],
  others: Other[],
  parent?: DataType,
): (Other | undefined)[] {
  if (!hasNames(parent)) return others
  const byName = new Map<string, Other[]>()
  for (const other of others)
    if (!byName.get(other.name)?.push(other)) byName.set(other.name, [other])
  return fields.map(({ name }) => byName.get(name)?.shift())
}

/** Writers differ in what they call a list's element, and a map's entries, key and value. */
function hasNames(parent: DataType | undefined): boolean {
  return !parent || parent.kind === 'struct'
}

/** The type by which a field's children are paired. A map's key and value go by place too. */
export function pairingType(field: DatasetField, parent: DataType | undefined): DataType {
  return parent?.kind === 'map' ? { kind: 'list' } : field.dataType
}

/** A file's field as the dataset's. Another file may lack it, so it is nullable where Arrow allows. */
function makeNullable(field: DatasetField, keepsNullability = false): DatasetField {
  const isMap = field.dataType.kind === 'map'
  const children = field.children.map((child) =>
    makeNullable(child, keepsNullability || isExtensionGroup(field)),
  )
  const [entries] = children
  if (isMap && entries)
    for (const it of [entries, entries.children[0]]) Object.assign(it ?? {}, { nullable: false })
  const dataType = isMap ? { ...field.dataType, keysSorted: false } : field.dataType
  return { ...field, dataType, nullable: field.nullable || !keepsNullability, children }
}

export function mergeFields(
  fields: DatasetField[],
  others: DatasetField[],
  prefix = '',
  parent?: DataType,
): DatasetField[] {
  const pairs = pairFields(fields, others, parent)
  const merged = fields.map((field, at) => {
    const other = pairs[at]
    if (!other || other.dataType.kind === 'null') return field
    const { name, nullable } = field
    if (field.dataType.kind === 'null') return { ...makeNullable(other), name, nullable }
    const type = joinTypes(field, other)
    if (!type) throw mismatchError(prefix + name, field, other)
    const children = isExtensionGroup(field)
      ? field.children
      : mergeFields(field.children, other.children, `${prefix}${name}.`, pairingType(field, parent))
    if (type === field.dataType) return { ...field, ...joinGeometry(field, other), children }
    const { dictionary } = field.dataType
    const dataType = { ...type, dictionary }
    if (!dictionary) delete dataType.dictionary
    const isNew = type !== other.dataType
    return dropExtension({
      ...field,
      dataType,
      storedType: dataType,
      physicalType: isNew && field.physicalType ? choosePhysicalType(type) : other.physicalType,
      logicalType: isNew ? undefined : other.logicalType,
      origin: other.origin,
      children,
    })
  })
  const paired = new Set(pairs)
  return [...merged, ...others.filter((other) => !paired.has(other)).map((it) => makeNullable(it))]
}

/** The type of a field that holds both, leaving aside their children. */
export function joinTypes(field: DatasetField, other: DatasetField): DataType | undefined {
  const [mine, theirs] = [field, other].map(describeExtension)
  if (mine && theirs && mine !== theirs) return undefined
  if (
    (isExtensionGroup(field) || isExtensionGroup(other)) &&
    describeShape(field) !== describeShape(other)
  )
    return undefined
  const type = widen(field.dataType, other.dataType)
  // Other bytes would not be values of the extension type.
  return mine && type === field.dataType && formatType(type) !== formatType(other.dataType)
    ? undefined
    : type
}

/** A group of an extension type, such as a Variant, means something only with exactly its fields. */
function isExtensionGroup({ dataType, children }: DatasetField): boolean {
  return dataType.extension !== undefined && children.length > 0
}

function describeExtension({ dataType, metadata, geometry }: DatasetField): string | undefined {
  if (geometry) return describeGeometry(geometry)
  return dataType.extension && `${dataType.extension} ${metadata.get(PARAMETERS) ?? ''}`.trim()
}

function describeShape({ dataType, children }: DatasetField): string {
  const inside = children.map((child) => {
    const name = dataType.kind === 'struct' ? `${child.name}: ` : ''
    return name + describeShape(child) + (child.nullable ? '' : ' not null')
  })
  return formatType(dataType) + (inside.length > 0 ? `<${inside.join(', ')}>` : '')
}

export function mismatchError(
  column: string,
  field: DatasetField,
  other: DatasetField,
): ParquetError {
  const describe = (it: DatasetField): string => {
    const type =
      isExtensionGroup(field) || isExtensionGroup(other)
        ? describeShape(it)
        : formatType(it.dataType)
    return describeExtension(it) ? quote(`${describeExtension(it)} of ${type}`) : type
  }
  const remedy =
    field.dataType.kind === 'null' || joinTypes(field, other)
      ? "Open the dataset with schema: 'union', which takes the wider type."
      : "No type holds both without loss: read the files apart, or leave the column out under schema: 'first'."
  return new ParquetError(
    'SCHEMA_MISMATCH',
    `Column ${quote(column)} is ${describe(field)} in ${quote(field.origin)}, and ${describe(other)} in ${quote(other.origin)}. ${remedy}`,
    { column, file: other.origin },
  )
}
