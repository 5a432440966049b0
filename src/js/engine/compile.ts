import { platform } from '#platform'
import { viewBytes } from '../bytes.js'
import { classOf, describeCause, describeUrl } from '../describe.js'
import { ParquetError } from '../error.js'
import { rejectValue } from '../options/check.js'
import { isLocation } from '../source/location.js'
import type { Bytes, WasmSource } from '../types.js'

/** A module whose one function type returns a v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]

export async function compileModule(wasm: WasmSource): Promise<WebAssembly.Module> {
  if (classOf(wasm) === 'WebAssembly.Module') return wasm as WebAssembly.Module
  if (isLocation(wasm)) {
    const bytes = platform.files?.read(wasm)
    return bytes ? WebAssembly.compile(bytes) : compileRemote(wasm)
  }
  const bytes = viewBytes(wasm)
  if (!bytes)
    rejectValue('The argument of init()', 'a WebAssembly.Module, bytes, a URL or a path', wasm)
  return WebAssembly.compile(bytes as Bytes)
}

async function compileRemote(url: URL | string): Promise<WebAssembly.Module> {
  const response = await fetch(url).catch((cause: unknown) => {
    // The text of fetch's own error can hold the whole URL.
    throw loadError(`the request for ${describeUrl(url)} failed`, { cause })
  })
  const { ok, status, headers } = response
  if (!ok) throw loadError(`${describeUrl(url)} answered with status ${status}`, { status })
  // Streaming overlaps compiling with the download, but insists on this type.
  if (headers.get('content-type') === 'application/wasm' && 'compileStreaming' in WebAssembly) {
    return WebAssembly.compileStreaming(response)
  }
  const bytes = new Uint8Array(await response.arrayBuffer())
  if (bytes[0] !== 0) throw loadError(`${describeUrl(url)} is not a .wasm file`, { status })
  return WebAssembly.compile(bytes)
}

export function explainLoadFailure(cause: unknown): ParquetError {
  if (cause instanceof ParquetError) return cause
  const reason = describeCause(cause)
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
  return loadError(reason, { cause })
}

function loadError(reason: string, details: { cause?: unknown; status?: number }): ParquetError {
  return new ParquetError(
    'INIT',
    `Could not load the WebAssembly module: ${reason}. Deploy the package's .wasm file with your code, or pass its location to init().`,
    details,
  )
}
