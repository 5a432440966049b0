/// <reference lib="esnext.disposable" preserve="true" />

import type {
  Bytes,
  CountOptions,
  Literal,
  Metadata,
  OpenOptions,
  Plan,
  ReadOptions,
  SchemaField,
  Source,
} from '../base/types.js'

/** A folder or a glob on a server, a directory handle, or `s3://`, `gs://` or `hf://datasets/` with an optional glob. */
export type Location = string | URL | DirectoryHandle

/** A `FileSystemDirectoryHandle`, which Node's types lack. */
interface DirectoryHandle {
  readonly kind: 'directory'
  readonly name: string
}

/** What a catalogue, a manifest or a table format knows of a file. */
export interface Entry {
  source: Source
  /** For Hive keys, errors and `fileName`. Default: the URL, the path or the File's name. */
  path?: string | undefined
  byteLength?: number | undefined
  /** With any deleted rows. */
  numRows?: number | undefined
  /** If it is given, the path is not searched for keys. */
  partition?: Record<string, Literal | null> | undefined
  /** By a column's path. They must enclose its values, and need not be among them. */
  bounds?: Record<string, Bounds> | undefined
  /** Positions in the file, from 0. */
  deletedRows?: ArrayLike<number | bigint> | undefined
}

export interface Bounds {
  min?: Literal | undefined
  max?: Literal | undefined
  nullCount?: number | undefined
}

export interface DatasetOptions extends OpenOptions {
  /** `'first'` (the default) takes the first file's columns. `'union'` reads every footer, and takes all. */
  schema?: 'first' | 'union' | undefined
  /** `'hive'` (the default) finds keys in paths. An object also gives their types: `{ year: 'int16' }`. */
  partitioning?: 'hive' | false | Record<string, string> | undefined
  /** Of an S3-compatible store, or of a Hub. */
  endpoint?: string | undefined
  /** The most workers that a read uses. Without it, the calling thread decodes. */
  workers?: number | undefined
}

export interface DatasetReadOptions extends Omit<ReadOptions, 'rowGroups'> {
  /** The name of a column to add, with the path of each row's file. */
  fileName?: string | undefined
}

export type DatasetCountOptions = Pick<
  DatasetReadOptions,
  Exclude<keyof CountOptions, 'rowGroups'> | 'fileName'
>

export interface DatasetFile {
  path: string
  /** If a listing, a Blob or an entry gave it. */
  byteLength?: number
  /** If an entry gave it. */
  numRows?: number
  partition: Record<string, Literal | null>
}

/** `file` is a path. The row groups and ranges are those of the files whose footers were read. */
export interface DatasetPlan extends Plan {
  files: { path: string; prunedBy?: string; candidateRows: number }[]
  ranges: (Plan['ranges'][number] & { file: string })[]
  rowGroups: (Plan['rowGroups'][number] & { file: string })[]
}

export interface Dataset extends Disposable {
  /** The files' columns, and then the partition keys. */
  readonly schema: SchemaField[]
  /** In the order in which they are read. */
  readonly files: DatasetFile[]
  /** Of the first file. */
  readonly metadata: Pick<Metadata, 'createdBy' | 'keyValue'>
  count(options?: DatasetCountOptions): Promise<number>
  /** The rows as one Arrow IPC stream. */
  read(options?: DatasetReadOptions): Promise<Bytes>
  /** One list of IPC messages per batch: the schema, the dictionaries and last the record batch. */
  batches(options?: DatasetReadOptions): AsyncIterableIterator<Bytes[]>
  /** One Arrow IPC stream in chunks. */
  stream(options?: DatasetReadOptions): ReadableStream<Bytes>
  /** Which files and row groups a read would skip and why, and what it would fetch. */
  explain(options?: DatasetReadOptions): Promise<DatasetPlan>
  /** Optional: a dropped dataset is reclaimed too. Reads already started run to their end. */
  close(): void
}
