import type { DataType } from '../base/types.js'

export function isNumericType({ kind }: DataType): boolean {
  return kind === 'int' || kind === 'float' || kind === 'decimal' || kind === 'duration'
}

/** The text of `Field.type`. For a dictionary, that of its entries. */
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
