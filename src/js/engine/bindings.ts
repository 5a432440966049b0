// What src/wasm exports, with the types that wasm-bindgen leaves as `any`.

import type { ErrorCode } from '../base/error.js'
import type { Bytes, ColumnChunk, Metadata, Plan, SchemaField } from '../base/types.js'
import type { CodecModules } from './codecs.js'

export interface Glue {
  imports: WebAssembly.Imports
  bind(instance: WebAssembly.Instance): Bindings
}

export interface Bindings {
  memory: WebAssembly.Memory
  Footer: new (bytes: Uint8Array, dataEnd: number | undefined, limits: WasmLimits) => WasmFooter
  hasAllCodecs(): boolean
  readBlobRange(blob: Blob, start: number, end: number): ArrayBuffer
  /** Gives nothing for a plain file. The slim module lacks it, and the other calls of decryption. */
  fileCrypto?(footer: Uint8Array, isEncrypted: boolean): WasmFileCrypto | undefined
}

/** `FileCrypto` in src/encryption/metadata.rs. */
export interface WasmFileCrypto {
  isCtr: boolean
  aadPrefix?: Bytes
  aadFileUnique?: Bytes
  supplyAadPrefix: boolean
  keyMetadata: Bytes
  end: number
}

export interface WasmColumnCrypto {
  path: string[]
  /** Set if the column has a key of its own. */
  keyMetadata?: Bytes
  plainChunks: number
  /** `metadata` is where the module with the chunk's metadata starts and ends in the footer. */
  encryptedChunks: { rowGroup: number; metadata?: [number, number] }[]
}

export interface WasmLimits {
  pageBytes: number
  outputBytes: number
  depth: number
}

export interface WasmFooter {
  numRows(): number
  rowGroupCount(): number
  schema(): WasmField[]
  metadata(): Metadata
  geoKey(): string | undefined
  /** Of all of a leaf's chunks. An unknown bound is NaN, and each type's index has a bit. */
  geospatialStatistics(leaf: number): { bbox: number[]; typeBits: number }
  columnChunks(rowGroup: number): WasmColumnChunk[]
  columnCrypto?(column: number): WasmColumnCrypto
  /** See `decrypted_columns` in src/format/footer.rs. Call it before the first scan. */
  setDecrypted?(columns: Uint8Array): void
  scan(options: WasmScanOptions & { codecs: CodecModules | undefined }): WasmScan
  free(): void
}

export interface WasmField extends Omit<SchemaField, 'type' | 'children'> {
  /** Its index in a pre-order walk of the file's fields. An output field keeps it. */
  id: number
  children: WasmField[]
}

export interface WasmOutputField extends WasmField {
  /** Its type in the file, before any option. */
  storedType: WasmField['dataType']
  /** Whether it is a dictionary whose entries are in the order of its categories. */
  isOrdered: boolean
  /** Whether `columns` chose only some of the fields inside it. */
  isPartial: boolean
  /** Set if it is GeoArrow's native arrays, or WKB that was parsed into numbers. */
  isGeometry?: true
  children: WasmOutputField[]
}

/** Its bounds are encoded scalars: see file/filter/scalar.ts. */
export interface WasmColumnChunk extends ColumnChunk {
  statistics?: { min?: Uint8Array; max?: Uint8Array; nullCount?: number }
}

export const GEOMETRY_OUTPUT = { stored: -2, numbers: -1 }

/** What becomes of a geometry column. */
export interface WasmGeometry {
  id: number
  /** One of `GEOMETRY_OUTPUT`, or the index of the GeoArrow type to convert it to. */
  output: number
  /** The extension type to give it. */
  extension?: string
  metadata?: string
}

/** Fields are named by id. */
export interface WasmReadOptions {
  columns?: number[]
  dictionary?: number[]
  allDictionaries?: boolean
  batchSize: number
  /** See filter/encode.ts. */
  filter?: Uint8Array
  /** The filter's regular expressions, by their numbers. */
  patterns?: RegExp[]
  /** Whether the filter has a `$bbox`. */
  hasBox?: boolean
  /** By rising id. */
  geometries?: WasmGeometry[]
  take?: Float64Array
  /** See scan/order.ts. */
  orderBy?: number[]
  rowNumber?: string
  offset: number
  limit: number
  /** Rising. */
  rowGroups?: number[]
  pruning: boolean
  hashSeed: number
  decimal: 'decimal' | 'float64' | 'string'
  int64: 'int64' | 'float64'
  int96: 'ms' | 'us' | 'ns'
  binaryAsString: boolean
  replaceInvalidUtf8: boolean
  verifyChecksums: boolean
}

export interface WasmMatcher {
  /** Sets a byte for each string: 1 if it matches, 0 if not. Returns false if the engine gives up. */
  test(pattern: number, text: Uint8Array, offsets: Uint32Array, matches: Uint8Array): boolean
}

export interface WasmScanOptions extends WasmReadOptions {
  matcher?: WasmMatcher | undefined
  mergeDictionaries: boolean
  /** Whether to give hints of the bytes that it will need. */
  hints: boolean
  /** Whether to end after pruning, with an explanation. */
  explain: boolean
}

/** The cases of `Step` in src/scan/machine.rs. */
export const STEP = { need: 0, schema: 1, dictionary: 2, batch: 3, end: 4, pause: 5, pass: 6 }
export const STAGE = { statistics: 0, lookup: 1, filter: 2, decode: 3 }

export interface WasmScan {
  /** Gives one of `STEP`. */
  step(): number
  /** Gives `STEP.need`, `STEP.pause`, or `STEP.end` if the stage has nothing to do for now. */
  runAhead(stage: number): number
  /** The memory that the rows found ahead of the output take. */
  spanBytes(): number
  /** The stage, sequence and column that have the current Need. */
  needConsumer(): Float64Array
  /** A Need asks for the bytes from the start: at least up to the end, at most up to the limit. */
  needStart(): number
  needEnd(): number
  needLimit(): number
  /** Unless this is 0, the Need asks for no bytes, but for the module of the codec with this id. */
  needCodec(): number
  /**
   * Unless this is empty, the Need asks for the plaintext of the first of these modules, and the
   * others are hints. For each: its address, size, position, type, row group, column and page.
   */
  needModules?(): Float64Array
  /** The leaves that the current pass outputs or tests. */
  passColumns?(): Float64Array
  /** The codecs of the chunks that have had hints, as one bit for each id. */
  hintedCodecs(): number
  /** Makes room for the answer to a Need, and returns its address. Memory may grow. */
  supply(length: number): number
  /** The output schema. */
  fields(): WasmOutputField[]
  dictionaryCount(): number
  /** The address of the current message's segment table, valid until the next call. */
  segments(): number
  dictionaryIndex(): number
  batchRows(): number
  /** For each new hint: its stage, sequence and column, its byte range and its row range. */
  takeHints(): Float64Array | undefined
  /** Its ranges are in no order, and it lists only the chosen row groups. */
  explanation(): Plan
  /** The size of the output columns in the chosen row groups. */
  storedBytes(): number
  totalRows(): number | undefined
  free(): void
}

/** What wasm throws when it refuses a file or an option. */
export interface WasmFailure {
  code: ErrorCode
  message: string
  column?: string
  rowGroup?: number
  offset?: number
}
