import { Failure } from '../system/log.js'
import { Reader, rewriteSections, splitSections } from './sections.js'

const CUSTOM_SECTION = 0
const FUNCTION_NAMES = 1

/**
 * The positions of some functions in the code section, which leaves out imports.
 * @param {Buffer<ArrayBuffer>} wasm It must have its demangled names.
 * @param {(name: string) => boolean} isWanted
 */
export function findFunctions(wasm, isWanted) {
  const module = new WebAssembly.Module(wasm)
  const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === 'function')
  const [names = new ArrayBuffer(0)] = WebAssembly.Module.customSections(module, 'name')
  const table = splitSections(Buffer.from(names)).find(({ id }) => id === FUNCTION_NAMES)
  if (!table) throw new Failure('Expected function names in the module, found none.')
  const reader = new Reader(table.content)
  const found = []
  for (let left = reader.number(); left > 0; left--) {
    const index = reader.number()
    const name = String(reader.bytes()).replace(/\[[\da-f]+\]/g, '')
    if (isWanted(name)) found.push(index - imported.length)
  }
  return found
}

/** @param {Buffer} wasm */
export function removeNames(wasm) {
  return rewriteSections(wasm, (id, content) =>
    id === CUSTOM_SECTION && String(new Reader(content).bytes()) === 'name' ? undefined : content,
  )
}
