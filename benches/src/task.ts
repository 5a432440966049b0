// What a reader is given and what it gives back, in Node and in a page alike.

export const BATCH_ROWS = 65_536

export interface Workload {
  name: string
  rows: number
  codecs: string[]
  fileBytes: number
  /** The size of its values as Arrow buffers of plain types. */
  outputBytes: number
}

export interface Input {
  workload: Workload
  bytes: Uint8Array<ArrayBuffer>
  /** Loads `NAME.wasm` in the way that suits the runtime. */
  compile(name: string): Promise<WebAssembly.Module>
}

/** A piece of a reader's output. */
export type Part =
  /** IPC messages that start with their schema. */
  | { table: Uint8Array[] }
  /** The next bytes of one IPC stream. */
  | { stream: Uint8Array }
  /** A decompressed page. */
  | { page: Uint8Array }
  /** The next values of a column. */
  | { column: string; values: ArrayLike<unknown> }

export type Emit = (part: Part) => void

/** The work that is timed. It can give a figure of its own to stand for that time. */
export type Run = (emit: Emit) => unknown

/** Loads a library and readies one workload. Only a cold measurement times this too. */
export type Task = (input: Input) => Promise<Run>

/** A task's name in native.py, or a query for DuckDB in which `$file` is the workload. */
export type NativeTask =
  `${'pyarrow' | 'polars' | 'duckdb' | 'marquetry'}-${string}` | `SELECT ${string}`
