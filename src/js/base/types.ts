/// <reference lib="esnext.disposable" preserve="true" />

/** A `Uint8Array` on a plain `ArrayBuffer`, spelt so that TypeScript before 5.7 reads it too. */
export type Bytes = ReturnType<Uint8Array['slice']>

/** A string is a URL, or in Node, Deno and Bun a path. A response or a stream is read whole. */
export type Source =
  | Uint8Array
  | ArrayBuffer
  | Blob
  | URL
  | string
  | ByteSource
  | Response
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array | ArrayBuffer>

/** Anything that can give byte ranges. hyparquet's `AsyncBuffer` is one. */
export interface ByteSource {
  byteLength: number
  /**
   * Exactly the bytes from `start` up to, and not including, `end`. The third argument is
   * `{ signal }`, which aborts when they are no longer wanted.
   */
  slice(
    start: number,
    end: number,
    // biome-ignore lint/suspicious/noExplicitAny: a source may declare a third parameter of another kind
    options?: any,
  ): ArrayBuffer | Uint8Array | PromiseLike<ArrayBuffer | Uint8Array>
}

/** The bytes, URL or path of a .wasm file, or a `WebAssembly.Module` (which Node's types lack). */
export type WasmSource = ArrayBuffer | ArrayBufferView | URL | string | object

export interface ParquetFile extends Disposable {
  readonly numRows: number
  /** The Arrow fields under the default options. */
  readonly schema: SchemaField[]
  readonly metadata: Metadata
  /** One entry per leaf column of a row group. */
  columnChunks(rowGroup: number): ColumnChunk[]
  count(options?: CountOptions): Promise<number>
  /** The rows as one Arrow IPC stream. */
  read(options?: ReadOptions): Promise<Bytes>
  /**
   * One list of IPC messages per batch: the schema, the dictionaries and last the record batch.
   * Batches share all but the last message, so transfer only that one.
   */
  batches(options?: ReadOptions): AsyncIterableIterator<Bytes[]>
  /** One Arrow IPC stream in chunks, decoded as they are asked for. */
  stream(options?: ReadOptions): ReadableStream<Bytes>
  /** What a read would fetch, what it would prune and why. */
  explain(options?: ReadOptions): Promise<Plan>
  /** Optional: a dropped file is reclaimed too. Reads already started run to their end. */
  close(): void
}

export interface ReadOptions {
  /** Names in output order; `'user.id'` selects a nested field. Default: all. */
  columns?: readonly string[] | undefined
  /** Exact, with SQL's rules for null. Its columns need not be selected. */
  filter?: Filter | undefined
  /** Rows to skip, counted after the filter. */
  offset?: number | undefined
  /** Most rows to read, counted after the filter. */
  limit?: number | undefined
  /** Indexes, read in file order and each once. Default: all. */
  rowGroups?: readonly number[] | undefined
  /** Exactly these rows, by their positions in the file, in this order. Not with `rowGroups`. */
  take?: ArrayLike<number | bigint> | undefined
  /** A stable sort, after the filter and before `offset` and `limit`. */
  orderBy?: SortKey | readonly SortKey[] | undefined
  /** The name of a last column to add, with each row's position in the file, from 0. */
  rowNumber?: string | undefined
  /** Most rows per batch. Default: 65,536. */
  batchSize?: number | undefined
  /** For `batches()`: a batch is valid only until the next is asked for. Default: `false`. */
  reuseBuffers?: boolean | undefined
  /** `true`: all string and binary columns. A list: exactly those. Default: as stored. */
  dictionary?: boolean | readonly string[] | undefined
  /** Default: `'decimal'`. */
  decimal?: 'decimal' | 'float64' | 'string' | undefined
  /**
   * Default: `'int64'`. With `'float64'`, a value that would be rounded is `OUT_OF_RANGE`.
   * `'string'` is only for `marquetry/rows`.
   */
  int64?: 'int64' | 'float64' | 'string' | undefined
  /** The unit of INT96 timestamps. Default: `'us'`. */
  int96?: 'ms' | 'us' | 'ns' | undefined
  /** Reads binary columns without an annotation as strings. Default: `false`. */
  binaryAsString?: boolean | undefined
  /** `'replace'` gives U+FFFD for the bytes of a string that are not UTF-8. Default: `'error'`. */
  invalidUtf8?: 'error' | 'replace' | undefined
  /**
   * The type of WKB columns. `'geoarrow'` is the narrowest native GeoArrow type that holds the
   * geometry types that the file declares. Default: `'wkb'`.
   */
  geometry?: 'wkb' | 'geoarrow' | `${GeoArrowType}${'' | ' z' | ' m' | ' zm'}` | undefined
  /** Checks the pages that carry a CRC. Default: `true`. */
  verifyChecksums?: boolean | undefined
  /** `false` ignores statistics and Bloom filters. Default: `true`. */
  pruning?: boolean | undefined
  signal?: AbortSignal | undefined
  /** Called after each batch, and as bytes arrive. */
  onProgress?: ((progress: Progress) => void) | undefined
}

/** A column, which need not be selected. Nulls come last in either direction, unless `nullsFirst`. */
export type SortKey =
  string | { column: string; descending?: boolean | undefined; nullsFirst?: boolean | undefined }

export type CountOptions = Pick<
  ReadOptions,
  'filter' | 'rowGroups' | 'take' | 'orderBy' | 'rowNumber' | 'pruning' | 'signal' | 'onProgress'
>

export interface OpenOptions {
  fetch?: ((url: string, init: RequestInit) => Promise<Response>) | undefined
  requestInit?: RequestInit | undefined
  /** The size of a remote file, when known. */
  byteLength?: number | undefined
  /** Further tries of a request that brought no bytes. Default: 3. */
  retries?: number | undefined
  /** Milliseconds without a byte after which a request is retried, or `Infinity`. Default: 60,000. */
  timeout?: number | undefined
  /** `false` ignores `ETag` and `Last-Modified`, for replicas that disagree on them. Default: `true`. */
  checkVersion?: boolean | undefined
  /** Most requests in flight for the file. Default: 32. */
  concurrency?: number | undefined
  limits?: Limits | undefined
  /** The keys of an encrypted file. With it, a file that is not encrypted fails. */
  decryption?: Decryption | undefined
  /** Aborts the open. */
  signal?: AbortSignal | undefined
  /** Called as the bytes of a response or a stream arrive. */
  onProgress?: ((progress: Progress) => void) | undefined
}

export interface Decryption {
  footerKey?: Key | undefined
  /** By path, with dots. The key of a group serves the columns under it. */
  columnKeys?: Readonly<Record<string, Key | undefined>> | undefined
  /** Asked for each key that is needed and not given above. The footer's has no `column`. */
  getKey?:
    | ((keyMetadata: Bytes, column?: string) => Key | undefined | PromiseLike<Key | undefined>)
    | undefined
  aadPrefix?: Uint8Array | string | undefined
}

/** 16, 24 or 32 bytes, or an AES-GCM `CryptoKey` (which Node's types have under another name). */
export type Key =
  | Uint8Array
  | {
      readonly type: string
      readonly extractable: boolean
      readonly algorithm: { name: string }
      readonly usages: readonly string[]
    }

/** `Infinity` lifts a limit. */
export interface Limits {
  /** Default: 256 MiB. */
  footerBytes?: number | undefined
  /** Default: 512 MiB. */
  pageBytes?: number | undefined
  /** Caps the result of `read()`, and any one batch. Default: 2 GiB. */
  outputBytes?: number | undefined
  /** Levels of nesting. Default: 100. */
  depth?: number | undefined
}

export type Literal = boolean | number | bigint | string | Date | Uint8Array

/** Column paths and logical operators; several keys mean AND. */
export interface Filter {
  [key: string]: Literal | null | Condition | InnerFilter | ComputedKeys | readonly Filter[]
}

/** What `$not` and `$any` take. Unlike a `Filter`, it does not pass `{ $gtt: 5 }` as a test of a column. */
interface InnerFilter extends Filter {
  [operator: `$${string}`]: Condition | InnerFilter | ComputedKeys | readonly Filter[]
}

/** Admits `{ [name]: 1, id: 2 }`, whose first key might start with `$`. Written keys are checked. */
interface ComputedKeys {
  [key: symbol]: never
}

export interface Condition {
  $eq?: Literal | null
  $ne?: Literal | null
  // These four refuse null when they run, but a bound's type may include it.
  $lt?: Literal | null
  $lte?: Literal | null
  $gt?: Literal | null
  $gte?: Literal | null
  $in?: readonly Literal[]
  $nin?: readonly Literal[]
  $startsWith?: string | Uint8Array
  $contains?: string | Uint8Array
  /** Text is a pattern too, with its flags in `$options`. */
  $regex?: RegExp | string
  $options?: string
  /** The geometry's bounding box meets `[west, south, east, north]`. */
  $bbox?: readonly number[]
  /** Some element of the list, or entry of the map, meets this. */
  $any?: Literal | null | Condition | InnerFilter
  $not?: Condition
}

export interface Field {
  name: string
  /** The Arrow type: `'int64'`, `'timestamp[us, UTC]'`, `'decimal128(9, 2)'`, `'list'`. */
  type: string
  /** The same as data. Every field of a file has it: see `SchemaField`. */
  dataType?: DataType
  nullable: boolean
  children: Field[]
  physicalType?: string
  logicalType?: string
  metadata: Map<string, string>
  /** Set if it is a geometry column. */
  geometry?: GeometryInfo
}

type GeoArrowType = `${'' | 'multi'}${'point' | 'linestring' | 'polygon'}`

/** What a file declares about a geometry column. */
export interface GeometryInfo {
  encoding: 'wkb' | GeoArrowType
  /** Such as `'Polygon'` and `'Point Z'`. Empty if they are unknown. */
  types: string[]
  /** PROJJSON, or a name such as `'OGC:CRS84'`. `null` if it is unknown. */
  crs: Record<string, unknown> | string | null
  /** `'planar'`, `'spherical'`, or an algorithm on the ellipsoid such as `'karney'`. */
  edges: string
  /** Around all of the column. If west is above east, it crosses the antimeridian. */
  bbox?: [west: number, south: number, east: number, north: number]
  /** Set on GeoParquet's primary column. */
  primary?: true
}

/** A field as a file gives it. */
export interface SchemaField extends Field {
  dataType: DataType
  children: SchemaField[]
}

export type TimeUnit = 's' | 'ms' | 'us' | 'ns'

/** An Arrow type, with the parameters of https://github.com/apache/arrow/blob/main/format/Schema.fbs. */
export type DataType = (
  | { kind: 'null' | 'bool' | 'utf8' | 'binary' | 'struct' | 'list' }
  | { kind: 'int'; bitWidth: 8 | 16 | 32 | 64; signed: boolean }
  | { kind: 'float'; bitWidth: 16 | 32 | 64 }
  | { kind: 'decimal'; bitWidth: 128 | 256; precision: number; scale: number }
  | { kind: 'date'; bitWidth: 32 | 64; unit: 'day' | 'ms' }
  | { kind: 'time'; bitWidth: 32 | 64; unit: TimeUnit }
  | { kind: 'timestamp'; unit: TimeUnit; timezone?: string }
  | { kind: 'duration'; unit: TimeUnit }
  | { kind: 'fixedSizeBinary'; byteWidth: number }
  | { kind: 'fixedSizeList'; listSize: number }
  | { kind: 'map'; keysSorted: boolean }
) & {
  /** Set if the field is dictionary-encoded. The rest is then the type of the entries. */
  dictionary?: true
  /** The name of the extension type that this is the storage of: `'arrow.uuid'`. */
  extension?: string
}

export interface Metadata {
  /** The size of the file. CORS can hide it. */
  byteLength?: number
  /** Set if the whole file is held: it came as a stream, or its server ignored ranges. */
  downloaded?: true
  createdBy?: string
  keyValue: Map<string, string | null>
  rowGroups: {
    firstRow: number
    numRows: number
    compressedSize: number
    uncompressedSize: number
  }[]
}

export interface ColumnChunk {
  path: string[]
  /** Set while its metadata is encrypted with a key that is not at hand. Its sizes are then 0. */
  encrypted?: true
  codec: string
  encodings: string[]
  offset: number
  compressedSize: number
  uncompressedSize: number
  hasPageIndex: boolean
  hasBloomFilter: boolean
  /** Trusted bounds only. They enclose the values, and need not be among them. */
  statistics?: { min?: Literal; max?: Literal; nullCount?: number }
}

export interface Progress {
  rows: number
  totalRows?: number
  /** Bytes that this read has taken from the source. */
  bytes: number
  totalBytes?: number
  /** Requests that this read has made of the source. */
  requests: number
}

export interface Plan {
  ranges: { start: number; end: number }[]
  rowGroups: { index: number; prunedBy?: string; candidateRows: number }[]
}
