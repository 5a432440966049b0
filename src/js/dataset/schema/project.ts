// A read's output fields: the chosen ones, with the type options applied. It follows the rules of
// src/plan/projection.rs, which knows only the fields of one file.

import type { DataType, ReadOptions, TimeUnit } from '../../base/types.js'
import type { WasmGeometry } from '../../engine/bindings.js'
import { listLeaves } from '../../file/parts/dictionaries.js'
import { entryType } from '../arrow/numbers.js'
import { partitionPoint } from '../work.js'
import { type DatasetField, dropExtension } from './fields.js'
import { applyGeometry } from './geometry.js'

const FLOAT64: DataType = { kind: 'float', bitWidth: 64 }

/** The fields that are or contain one of `ids`, in the order in which `ids` first name them. */
export function selectFields(fields: DatasetField[], ids: number[]): DatasetField[] {
  const chosen = new Map<DatasetField, number[]>()
  for (const id of ids) {
    const field = findContaining(fields, id)
    if (!chosen.get(field)?.push(id)) chosen.set(field, [id])
  }
  return Array.from(chosen, ([field, inside]) => narrow(field, inside, false))
}

/** The one of some siblings, by rising id, that is or contains a field. */
function findContaining(fields: DatasetField[], id: number): DatasetField {
  return fields[partitionPoint(fields, (field) => field.id <= id) - 1] as DatasetField
}

/** A map's entries keep both their key and their value. */
function narrow(field: DatasetField, ids: number[], isEntries: boolean): DatasetField {
  if (ids.includes(field.id)) return field
  const { kind } = field.dataType
  const children =
    kind === 'struct' && !isEntries
      ? selectFields(field.children, ids)
      : field.children.map((child) => {
          const inside = ids.filter((id) => findContaining(field.children, id) === child)
          return inside.length > 0 ? narrow(child, inside, kind === 'map') : child
        })
  const isPartial = listLeaves(children).length < listLeaves(field.children).length
  return dropExtension({ ...field, children, isPartial })
}

export interface TypeOptions
  extends Pick<ReadOptions, 'decimal' | 'int64' | 'int96' | 'binaryAsString'> {
  /** With ids in place of names. */
  dictionary: boolean | Set<number> | undefined
  geometries: WasmGeometry[]
}

export function applyTypeOptions(
  field: DatasetField,
  options: TypeOptions,
  isUnderDictionary = options.dictionary === true,
): DatasetField {
  const { dictionary } = options
  const isNamed = typeof dictionary === 'object' && dictionary.has(field.id)
  const children = field.children.map((child) =>
    applyTypeOptions(child, options, isUnderDictionary || isNamed),
  )
  const dataType = entryType(chooseType(field, options) ?? field.dataType)
  const { kind } = dataType
  const isDictionary =
    dictionary === undefined
      ? field.dataType.dictionary
      : (isUnderDictionary && (kind === 'utf8' || kind === 'binary')) ||
        (isNamed && field.physicalType !== undefined && kind !== 'null')
  if (isDictionary) dataType.dictionary = true
  // Arrow's own extension types refuse a dictionary as their storage.
  const losesExtension =
    listLeaves([field]).some((leaf) => chooseType(leaf, options)) ||
    (isDictionary && dataType.extension?.startsWith('arrow.'))
  const typed = { ...field, dataType, children }
  const applied = losesExtension ? dropExtension(typed) : typed
  const geometry = options.geometries.find(({ id }) => id === field.id)
  return geometry ? applyGeometry(applied, geometry) : applied
}

/** The type that the options give a leaf, if it is not its own. */
function chooseType(field: DatasetField, options: TypeOptions): DataType | undefined {
  const { dataType: type, physicalType, logicalType } = field
  if (type.kind === 'decimal' && options.decimal === 'string') return { kind: 'utf8' }
  if (type.kind === 'decimal' && options.decimal === 'float64') return FLOAT64
  if (type.kind === 'int' && type.bitWidth === 64 && options.int64 === 'float64') return FLOAT64
  if (type.kind === 'timestamp' && physicalType === 'INT96' && (options.int96 ?? 'us') !== 'us')
    return { ...type, unit: options.int96 as TimeUnit }
  if (type.kind === 'binary' && options.binaryAsString && !logicalType) return { kind: 'utf8' }
  return undefined
}
