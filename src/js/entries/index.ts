import type {
  Bytes,
  Limits,
  OpenOptions,
  ParquetFile,
  ReadOptions,
  Source,
  WasmSource,
} from '../base/types.js'
import { fullEngine } from '../engine/full.js'
import { ALL_FEATURES } from '../file/features.js'
import { openFile, readFile, readFileSync } from '../file/open.js'

export * from './common.js'

/** Reads a Parquet file as one Arrow IPC stream, ready for `tableFromIPC`. */
export function readParquet(source: Source, options?: OpenOptions & ReadOptions): Promise<Bytes> {
  return readFile(fullEngine, source, options, ALL_FEATURES)
}

/**
 * `readParquet` without waiting, for bytes, a path in Node, or a Blob inside a worker.
 * A browser needs `await init()` first.
 */
export function readParquetSync(
  source: Source,
  options?: ReadOptions & { limits?: Limits | undefined },
): Bytes {
  return readFileSync(fullEngine, source, options)
}

/** Reads a file's footer, for its schema and metadata and for any number of reads. */
export function openParquet(source: Source, options?: OpenOptions): Promise<ParquetFile> {
  return openFile(fullEngine, source, options, ALL_FEATURES)
}

/** Optional: loads the WebAssembly module, with every codec, early or from elsewhere. */
export function init(wasm?: WasmSource): Promise<void> {
  return fullEngine.init(wasm)
}
