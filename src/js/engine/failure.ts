// Why the module did not load, in words that name the remedy.
import { describeCause } from '../base/describe.js'
import { ParquetError } from '../base/error.js'

/** A module whose one function type returns a v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]

export function explainLoadFailure(cause: unknown): ParquetError {
  if (cause instanceof ParquetError) return cause
  return explainUnsupported(cause) ?? loadError(describeCause(cause), { cause })
}

/** The error if this environment cannot run the module at all, so that no fallback would help. */
export function explainUnsupported(cause: unknown): ParquetError | undefined {
  const reason = cause instanceof ParquetError ? '' : describeCause(cause)
  if (/content.security|\bCSP\b|unsafe-eval|disallowed by embedder/i.test(reason)) {
    return new ParquetError(
      'INIT',
      "Compiling WebAssembly is forbidden here. Add 'wasm-unsafe-eval' to script-src in the Content Security Policy, or pass init() a compiled module.",
      { cause },
    )
  }
  if (typeof WebAssembly === 'undefined' || !WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    return new ParquetError(
      'INIT',
      'This JavaScript engine has no WebAssembly SIMD128, which marquetry needs. Use a current browser or runtime, with WebAssembly turned on.',
      { cause },
    )
  }
  return undefined
}

export function notLoadedError(details: { cause?: unknown } = {}): ParquetError {
  return new ParquetError(
    'INIT',
    'The WebAssembly module is not loaded. Call `await init()` before readParquetSync().',
    details,
  )
}

export function loadError(
  reason: string,
  details: { cause?: unknown; status?: number },
): ParquetError {
  return new ParquetError(
    'INIT',
    `Could not load the WebAssembly module: ${reason}. Deploy the package's .wasm files with your code, or pass the location of marquetry.wasm to init().`,
    details,
  )
}

/** For an `import()` that has failed. */
export function failToLoad(cause: unknown): never {
  throw new ParquetError(
    'INIT',
    "Could not load a part of marquetry's code. Deploy all of your bundle's scripts.",
    { cause },
  )
}
