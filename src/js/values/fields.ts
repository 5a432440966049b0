import type { Metadata } from '../base/types.js'
import type { WasmOutputField } from '../engine/bindings.js'
import { INFINITE } from './units.js'

/** The extension types whose values are decoded. */
type Extension = 'geometry' | 'interval' | 'json' | 'uuid' | 'variant'

/** A field of a scan's output, ready for its values to be decoded. */
export interface OutputField extends WasmOutputField {
  /** For messages. */
  path: string
  extension: Extension | undefined
  children: OutputField[]
}

/** By Parquet's logical type, or Arrow's extension name. */
const EXTENSIONS = new Map<string | undefined, Extension>([
  ['INTERVAL', 'interval'],
  ['JSON', 'json'],
  ['arrow.json', 'json'],
  ['UUID', 'uuid'],
  ['arrow.uuid', 'uuid'],
  ['arrow.parquet.variant', 'variant'],
])

export function resolveFields(
  fields: WasmOutputField[],
  metadata: Pick<Metadata, 'createdBy'>,
): OutputField[] {
  // From any other writer, the highest count is a time like any other: pandas' `Timestamp.max`.
  const isDuckDb = metadata.createdBy?.startsWith('DuckDB')
  const resolve = (field: WasmOutputField, parent?: string): OutputField => {
    const path = parent === undefined ? field.name : `${parent}.${field.name}`
    const children = field.children.map((child) => resolve(child, path))
    const hasInfinities = isDuckDb && Object.hasOwn(INFINITE, field.dataType.kind)
    const dataType = hasInfinities ? { ...field.dataType, hasInfinities } : field.dataType
    const extension = field.isGeometry ? 'geometry' : findExtension(field)
    return { ...field, dataType, path, extension, children }
  }
  return fields.map((field) => resolve(field))
}

/** From the stored type, because dictionaries and type options drop the output's extension. */
function findExtension(field: WasmOutputField): Extension | undefined {
  const extension = EXTENSIONS.get(field.logicalType) ?? EXTENSIONS.get(field.storedType.extension)
  return extension && suits(field, extension) ? extension : undefined
}

function suits({ dataType: type, isPartial }: WasmOutputField, extension: Extension): boolean {
  if (extension === 'uuid' || extension === 'interval')
    return type.kind === 'fixedSizeBinary' && type.byteWidth === (extension === 'uuid' ? 16 : 12)
  // Part of a Variant cannot be decoded, so it stays the struct that it is stored as.
  return type.kind === (extension === 'json' ? 'utf8' : 'struct') && !isPartial
}
