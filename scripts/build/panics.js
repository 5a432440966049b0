// A panic in the module ends in a trap, and nothing prints its message. Trapping at once lets
// wasm-opt drop the code that passes and formats messages, and leaves every check in place.
import { Failure } from '../system/log.js'

/** Functions of the standard library that never return. */
const PANICS = new RegExp(
  `^(${[
    'core::panicking::',
    'core::(option|result)::(unwrap|expect)_failed',
    'core::slice::index::\\w+_fail\\b',
    'core::slice::copy_from_slice_impl::len_mismatch_fail',
    'core::str::slice_error_fail',
    'core::cell::panic_already',
    'alloc::raw_vec::(handle_error|capacity_overflow)',
    'alloc::alloc::handle_alloc_error',
    'std::panicking::begin_panic',
  ].join('|')})`,
)
const CODE_SECTION = 10
const FUNCTION_NAMES = 1
/** No locals, `unreachable`, `end`. */
const TRAP = Buffer.from([0, 0x00, 0x0b])

/**
 * The same module, with a trap as the body of each panicking function.
 * @param {Buffer<ArrayBuffer>} wasm It must have its demangled names.
 */
export function trapOnPanic(wasm) {
  const panics = findPanics(new WebAssembly.Module(wasm))
  const sections = splitSections(wasm.subarray(8)).map(({ id, content }) => {
    const written = id === CODE_SECTION ? replaceBodies(content, panics) : content
    return Buffer.concat([Buffer.from([id]), withLength(written)])
  })
  return Buffer.concat([wasm.subarray(0, 8), ...sections])
}

/**
 * Their positions in the code section, which leaves out imports.
 * @param {WebAssembly.Module} module
 */
function findPanics(module) {
  const imported = WebAssembly.Module.imports(module).filter(({ kind }) => kind === 'function')
  const [names = new ArrayBuffer(0)] = WebAssembly.Module.customSections(module, 'name')
  const table = splitSections(Buffer.from(names)).find(({ id }) => id === FUNCTION_NAMES)
  if (!table) throw new Failure('Expected function names in the module, found none.')
  const reader = new Reader(table.content)
  /** @type {Set<number>} */
  const found = new Set()
  for (let left = reader.number(); left > 0; left--) {
    const index = reader.number()
    const name = String(reader.bytes()).replace(/\[[\da-f]+\]/g, '')
    if (PANICS.test(name)) found.add(index - imported.length)
  }
  if (found.size === 0) throw new Failure('Expected core::panicking in the module, found none.')
  return found
}

/**
 * @param {Buffer} code
 * @param {Set<number>} positions
 */
function replaceBodies(code, positions) {
  const reader = new Reader(code)
  const bodies = Array.from({ length: reader.number() }, (_, position) => {
    const body = reader.bytes()
    return withLength(positions.has(position) ? TRAP : body)
  })
  return Buffer.concat([encodeNumber(bodies.length), ...bodies])
}

/** @param {Buffer} bytes */
function splitSections(bytes) {
  const reader = new Reader(bytes)
  const sections = []
  while (reader.rest.length > 0) sections.push({ id: reader.number(), content: reader.bytes() })
  return sections
}

/** @param {Buffer} bytes */
function withLength(bytes) {
  return Buffer.concat([encodeNumber(bytes.length), bytes])
}

/**
 * As unsigned LEB128.
 * @param {number} value
 * @returns {Buffer}
 */
function encodeNumber(value) {
  if (value < 128) return Buffer.from([value])
  return Buffer.concat([Buffer.from([(value & 127) | 128]), encodeNumber(value >>> 7)])
}

class Reader {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.rest = bytes
  }

  /** @returns {number} */
  number() {
    const byte = this.#take(1).readUInt8()
    return byte < 128 ? byte : byte - 128 + 128 * this.number()
  }

  bytes() {
    return this.#take(this.number())
  }

  /** @param {number} length */
  #take(length) {
    const taken = this.rest.subarray(0, length)
    this.rest = this.rest.subarray(length)
    return taken
  }
}
