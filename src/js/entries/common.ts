// What the full and the slim entry export alike.
export { type ErrorCode, ParquetError } from '../base/error.js'
export type {
  ByteSource,
  ColumnChunk,
  Field,
  Filter,
  Limits,
  Literal,
  Metadata,
  OpenOptions,
  ParquetFile,
  Plan,
  Progress,
  ReadOptions,
  Source,
} from '../base/types.js'
