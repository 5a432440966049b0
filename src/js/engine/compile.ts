import { platform } from '#platform'
import { viewBytes } from '../base/bytes.js'
import { rejectValue } from '../base/check.js'
import { classOf, describeUrl, isLocation } from '../base/describe.js'
import type { Bytes, WasmSource } from '../base/types.js'
import { explainUnsupported, loadError } from './failure.js'

/** The places in which one of the package's modules may be. */
export interface Asset {
  /** Of .wasm files, best first. */
  locations: (() => URL)[]
  /** The module inside a script, for when a bundler has left the .wasm files behind. */
  importEmbedded?: (() => Promise<{ default: string }>) | undefined
}

/** Tries each place in turn, until `use` accepts the module that is there. */
export async function loadAsset<Result>(
  { locations, importEmbedded }: Asset,
  use: (module: WebAssembly.Module) => Result | Promise<Result>,
): Promise<Result> {
  const attempts = locations.map((locate) => () => compileModule(locate()))
  if (importEmbedded) attempts.push(async () => compileEmbedded((await importEmbedded()).default))
  let first: unknown
  for (const compile of attempts) {
    try {
      return await use(await compile())
    } catch (cause) {
      const unsupported = explainUnsupported(cause)
      if (unsupported) throw unsupported
      first ??= cause
    }
  }
  // It names the file that is missing.
  throw first
}

export async function compileModule(wasm: WasmSource): Promise<WebAssembly.Module> {
  if (classOf(wasm) === 'WebAssembly.Module') return wasm as WebAssembly.Module
  if (isLocation(wasm)) {
    const bytes = platform.files?.read(wasm)
    return bytes ? compileBytes(bytes) : compileRemote(wasm)
  }
  const bytes = viewBytes(wasm)
  if (!bytes)
    rejectValue('The argument of init()', 'a WebAssembly.Module, bytes, a URL or a path', wasm)
  return compileBytes(bytes as Bytes)
}

/**
 * Synchronous on servers. Node resolves `WebAssembly.compile` while it is draining background tasks,
 * so a read that started then would stall at its first yield until V8 had optimised the module.
 */
async function compileBytes(bytes: BufferSource): Promise<WebAssembly.Module> {
  return platform.files ? new WebAssembly.Module(bytes) : WebAssembly.compile(bytes)
}

async function compileRemote(url: URL | string): Promise<WebAssembly.Module> {
  const response = await fetch(url).catch((cause: unknown) => {
    // The text of fetch's own error can hold the whole URL.
    throw loadError(`the request for ${describeUrl(url)} failed`, { cause })
  })
  const { ok, status, headers } = response
  if (!ok) throw loadError(`${describeUrl(url)} answered with status ${status}`, { status })
  // `compileStreaming` compiles during the download, but accepts only this content type.
  if (headers.get('content-type') === 'application/wasm' && 'compileStreaming' in WebAssembly) {
    return WebAssembly.compileStreaming(response)
  }
  const bytes = new Uint8Array(await response.arrayBuffer())
  if (bytes[0] !== 0) throw loadError(`${describeUrl(url)} is not a .wasm file`, { status })
  return compileBytes(bytes)
}

/** The text is base64 of gzip: base64 of the module itself would compress far worse. */
async function compileEmbedded(text: string): Promise<WebAssembly.Module> {
  const binary = atob(text)
  const packed = new Uint8Array(binary.length)
  for (let index = 0; index < packed.length; index++) packed[index] = binary.charCodeAt(index)
  const unpacked = new Blob([packed]).stream().pipeThrough(new DecompressionStream('gzip'))
  return compileBytes(await new Response(unpacked).arrayBuffer())
}
