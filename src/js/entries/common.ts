// What the full and the slim entry export alike.
export { type ErrorCode, ParquetError } from '../base/error.js'
export type {
  ByteSource,
  ColumnChunk,
  DataType,
  Decryption,
  Field,
  Filter,
  GeometryInfo,
  Key,
  Limits,
  Literal,
  Metadata,
  OpenOptions,
  ParquetFile,
  Plan,
  Progress,
  ReadOptions,
  SchemaField,
  SortKey,
  Source,
} from '../base/types.js'
