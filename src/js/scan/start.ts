import { throwIfAborted } from '../abort.js'
import type { WasmScanOptions } from '../engine/bindings.js'
import type { Footer } from '../footer/footer.js'
import type { ResolvedLimits } from '../options/limits.js'
import type { Input } from '../source/input.js'
import type { ReadOptions } from '../types.js'
import { Driver, type Sink } from './driver.js'

/** All that the reads of one file share. */
export interface Table {
  input: Input
  footer: Footer
  limits: ResolvedLimits
}

const DEFAULT_BATCH_SIZE = 65_536
/** Arrow's JavaScript readers count rows in 32 signed bits. */
const LARGEST_BATCH_SIZE = 2 ** 31 - 1

/** `options` must have been checked. */
export function startScan({ input, footer }: Table, options: ReadOptions, sink: Sink): Driver {
  throwIfAborted(options.signal)
  const { runtime, scan } = footer.scan(translateOptions(footer, options, sink.mergesDictionaries))
  return new Driver(runtime, scan, input, sink, options)
}

function translateOptions(
  footer: Footer,
  options: ReadOptions,
  mergeDictionaries: boolean,
): WasmScanOptions {
  const findIds = (paths: readonly string[], option: string): number[] =>
    paths.flatMap((path) => footer.schema().columns.find(path, option)).map(({ id }) => id)

  const translated: WasmScanOptions = {
    batchSize: Math.min(options.batchSize ?? DEFAULT_BATCH_SIZE, LARGEST_BATCH_SIZE),
    mergeDictionaries,
    // Unknown to the file's writer, who so cannot choose entries that collide.
    hashSeed: Math.floor(Math.random() * 2 ** 32),
    decimal: options.decimal ?? 'decimal',
    int64: options.int64 ?? 'int64',
    int96: options.int96 ?? 'us',
    binaryAsString: options.binaryAsString ?? false,
    verifyChecksums: options.verifyChecksums ?? true,
  }
  const { columns, dictionary } = options
  if (columns) translated.columns = findIds(columns, 'columns')
  if (dictionary === true) translated.allDictionaries = true
  else if (dictionary !== undefined) translated.dictionary = findIds(dictionary || [], 'dictionary')
  return translated
}
