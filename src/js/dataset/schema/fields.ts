// A dataset's fields. They have the form of a scan's output, so that rows can be made of them too.

import type { DataType, SchemaField } from '../../base/types.js'
import type { WasmOutputField } from '../../engine/bindings.js'
import type { Column, ColumnTree, Geometry } from '../../file/footer/columns.js'
import type { Footer } from '../../file/footer/footer.js'

export interface DatasetField extends WasmOutputField {
  /** The path of the file that gave it its type. */
  origin: string
  /** Set with `geometry`. */
  geometryFacts?: Geometry | undefined
  children: DatasetField[]
}

export interface Schema {
  fields: DatasetField[]
  columns: ColumnTree
  geometries: Column[]
  /** For each partition key, whether a file may have a column of its name too. */
  keys: Map<string, boolean>
  metadata: Map<string, string>
  /** Whether every file had a say in it. */
  isComplete: boolean
}

export const INT64 = { kind: 'int', bitWidth: 64, signed: true } as const
export const EXTENSION_PREFIX = 'ARROW:extension:'

/** A file's fields as it has them, but that none is marked as ordered. */
export function listFileFields(footer: Footer, origin: string): DatasetField[] {
  const { fields, columns } = footer.schema()
  const describe = (field: SchemaField, column: Column | undefined): DatasetField => ({
    id: column?.id as number,
    name: field.name,
    dataType: field.dataType,
    nullable: field.nullable,
    physicalType: field.physicalType,
    logicalType: field.logicalType,
    metadata: field.metadata,
    geometry: field.geometry,
    storedType: field.dataType,
    isOrdered: false,
    isPartial: false,
    origin,
    geometryFacts: column?.geometry,
    children: field.children.map((child, at) => describe(child, column?.children[at])),
  })
  return fields.map((field, at) => describe(field, columns.roots[at]))
}

/** A leaf that no file has. Its physical type is the one that Parquet would store it as. */
export function createField(id: number, name: string, dataType: DataType): DatasetField {
  return {
    id,
    name,
    dataType,
    storedType: dataType,
    nullable: true,
    physicalType: choosePhysicalType(dataType),
    metadata: new Map(),
    children: [],
    isOrdered: false,
    isPartial: false,
    origin: '',
  }
}

export function choosePhysicalType(type: DataType): string {
  if (type.kind === 'bool') return 'BOOLEAN'
  if (type.kind === 'float') return type.bitWidth === 64 ? 'DOUBLE' : 'FLOAT'
  if (type.kind === 'decimal') return 'FIXED_LEN_BYTE_ARRAY'
  if ('bitWidth' in type) return type.bitWidth === 64 ? 'INT64' : 'INT32'
  return 'unit' in type ? 'INT64' : 'BYTE_ARRAY'
}

/** An extension type is valid only on the storage type that it was written with. */
export function dropExtension<Field extends WasmOutputField>(field: Field): Field {
  const { extension: _, ...dataType } = field.dataType
  const kept = [...field.metadata].filter(([key]) => !key.startsWith(EXTENSION_PREFIX))
  return { ...field, dataType, metadata: new Map(kept) }
}

/** Gives each field its place in a pre-order walk as its id. */
export function numberFields(fields: DatasetField[]): DatasetField[] {
  let next = 0
  const number = (field: DatasetField): DatasetField => {
    const id = next++
    return { ...field, id, children: field.children.map(number) }
  }
  return fields.map(number)
}
