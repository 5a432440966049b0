import type { Work } from '../../base/clock.js'
import type { ReadOptions } from '../../base/types.js'
import type { WasmOutputField, WasmReadOptions } from '../../engine/bindings.js'
import type { Footer } from '../../file/footer/footer.js'
import { translateOptions } from '../../file/scan/translate.js'

/** A scan of no columns, with those of the options that name none. */
export function translateTypes(footer: Footer, options: ReadOptions): Work<WasmReadOptions> {
  const { pruning, decimal, int64, binaryAsString, invalidUtf8, verifyChecksums } = options
  const kept = { pruning, decimal, int64, binaryAsString, invalidUtf8, verifyChecksums }
  return translateOptions(footer, { ...kept, columns: [] })
}

/** The fields that a scan gives. `options` must have no filter and no order. */
export function describeScan(footer: Footer, options: WasmReadOptions): WasmOutputField[] {
  const { runtime, scan } = footer.scan({
    ...options,
    mergeDictionaries: false,
    explain: false,
    hints: false,
  })
  try {
    return runtime.guard(() => scan.fields())
  } finally {
    runtime.free(scan)
  }
}
