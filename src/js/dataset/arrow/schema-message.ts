// Writes a schema message, as src/ipc/schema.rs does for one file. A table's slots are listed in the
// order of its fields in https://github.com/apache/arrow/blob/main/format/Schema.fbs.

import type { DataType } from '../../base/types.js'
import type { WasmOutputField } from '../../engine/bindings.js'
import { VERSION_5 } from '../../file/parts/batch-message.js'
import { type Message, wrapMessage } from '../../file/scan/message.js'
import { type Table, writeFlatbuffer } from './flatbuffer.js'

const SCHEMA = 1
const UNITS = ['s', 'ms', 'us', 'ns']
/** The members of the Type union, from 1. */
const KINDS =
  'null int float binary utf8 bool decimal date time timestamp interval list struct union fixedSizeBinary fixedSizeList map duration'

export function writeSchema(fields: WasmOutputField[], metadata: Map<string, string>): Message {
  const kinds = KINDS.split(' ')
  let dictionaryCount = 0
  const describe = ({
    name,
    nullable,
    dataType,
    isOrdered,
    children,
    metadata,
  }: WasmOutputField): Table => [
    name,
    nullable,
    1 + kinds.indexOf(dataType.kind),
    describeType(dataType),
    dataType.dictionary && [dictionaryCount++, [32, true], isOrdered],
    { tables: children.map(describe) },
    describeMetadata(metadata),
  ]
  const schema = [undefined, { tables: fields.map(describe) }, describeMetadata(metadata)]
  const bytes = writeFlatbuffer([VERSION_5, SCHEMA, schema])
  return wrapMessage({ bytes, layout: { nodes: new Uint32Array(), buffers: new Uint32Array() } })
}

function describeMetadata(metadata: Map<string, string>): { tables: Table[] } | undefined {
  return metadata.size > 0 ? { tables: [...metadata] } : undefined
}

function describeType(type: DataType): Table {
  switch (type.kind) {
    case 'int':
      return [type.bitWidth, type.signed]
    case 'float':
      // Half, single and double precision are 0, 1 and 2.
      return [type.bitWidth >> 5]
    case 'decimal':
      return [type.precision, type.scale, type.bitWidth]
    case 'date':
      return [type.unit === 'ms']
    case 'time':
      return [UNITS.indexOf(type.unit), type.bitWidth]
    case 'timestamp':
      return [UNITS.indexOf(type.unit), type.timezone]
    case 'duration':
      return [UNITS.indexOf(type.unit)]
    case 'fixedSizeBinary':
      return [type.byteWidth]
    case 'fixedSizeList':
      return [type.listSize]
    case 'map':
      return [type.keysSorted]
    default:
      return []
  }
}
