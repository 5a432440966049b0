import type { DataType } from '../base/types.js'

/** The text of `Field.type`, in which a dictionary is still to be named. Nothing parses it. */
export function formatType(type: DataType): string {
  switch (type.kind) {
    case 'int':
      return `${type.signed ? '' : 'u'}int${type.bitWidth}`
    case 'float':
    case 'date':
      return type.kind + type.bitWidth
    case 'decimal':
      return `decimal${type.bitWidth}(${type.precision}, ${type.scale})`
    case 'time':
      return `time${type.bitWidth}[${type.unit}]`
    case 'timestamp':
      return `timestamp[${type.unit}${type.timezone ? `, ${type.timezone}` : ''}]`
    case 'duration':
      return `duration[${type.unit}]`
    case 'fixedSizeBinary':
      return `fixed_size_binary[${type.byteWidth}]`
    case 'fixedSizeList':
      return `fixed_size_list[${type.listSize}]`
    default:
      return type.kind
  }
}
